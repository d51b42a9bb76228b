// Lowers a query's threshold to the k-th smallest `upper` of its candidates, and removes the candidates whose `lower`
// exceeds it. One workgroup serves one query. The k-th value is found by a radix selection on its bits, so any k works.

@group(0) @binding(1) var<storage, read_write> states: array<QueryState>;
@group(0) @binding(2) var<storage, read_write> candidates: array<Candidate>;

const LANE_COUNT = 128u;
const DIGIT_BITS = 4u;
const BIN_COUNT = 1u << DIGIT_BITS;
const ROUND_COUNT = 32u / DIGIT_BITS;

// One histogram for each round.
var<workgroup> histograms: array<atomic<u32>, ROUND_COUNT * BIN_COUNT>;
var<workgroup> sharedCount: u32;
var<workgroup> keptCount: atomic<u32>;

// The k-th smallest `upper` of `count` >= k candidates. The bits of positive floats have the order of their values.
fn selectKthUpper(start: u32, count: u32, lane: u32) -> f32 {
  var prefix = 0u;
  var rank = parameters.k;
  for (var round = 0u; round < ROUND_COUNT; round++) {
    let shift = 32u - DIGIT_BITS * (round + 1u);
    for (var i = lane; i < count; i += LANE_COUNT) {
      let digits = bitcast<u32>(candidates[start + i].upper) >> shift;
      if (digits >> DIGIT_BITS == prefix) {
        atomicAdd(&histograms[round * BIN_COUNT + digits % BIN_COUNT], 1u);
      }
    }
    workgroupBarrier();
    var bin = 0u;
    for (; bin < BIN_COUNT - 1u; bin++) {
      let binCount = atomicLoad(&histograms[round * BIN_COUNT + bin]);
      if (rank <= binCount) {
        break;
      }
      rank -= binCount;
    }
    prefix = prefix * BIN_COUNT + bin;
  }
  return bitcast<f32>(prefix);
}

@compute @workgroup_size(LANE_COUNT)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let query = group.x;
  let start = query * parameters.capacity;
  var threshold = states[query].threshold;
  if (lane == 0u) {
    sharedCount = atomicLoad(&states[query].count);
  }
  var count = workgroupUniformLoad(&sharedCount);
  if (count > parameters.capacity) {
    threshold = OVERFLOW_THRESHOLD;
    count = 0u;
  }
  if (count >= parameters.k) {
    threshold = min(threshold, selectKthUpper(start, count, lane));
  }

  // The barrier separates the reads of each group of candidates from the writes, which go to no later group.
  for (var first = 0u; first < count; first += LANE_COUNT) {
    let candidate = candidates[start + min(first + lane, count - 1u)];
    storageBarrier();
    if (first + lane < count && candidate.lower <= threshold) {
      candidates[start + atomicAdd(&keptCount, 1u)] = candidate;
    }
  }
  storageBarrier();
  workgroupBarrier();
  if (lane == 0u) {
    atomicStore(&states[query].count, atomicLoad(&keptCount));
    states[query].threshold = threshold;
  }
}
