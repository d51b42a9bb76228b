// Replaces the bounds of the current shard's candidates with those of their float32 distances. One workgroup serves one
// query, and TEAM_SIZE of its invocations share a candidate.
//
// The distance between the stored vectors q and x is computed within `getNormError`. They are within
// STORAGE_ERROR * (|q| + |x|) + 2 * ABSOLUTE_ERROR of the ideal vectors, and |x| <= |q| + |q - x|.

@group(0) @binding(1) var<storage, read> pointVectors: array<vec4f>;
@group(0) @binding(2) var<storage, read> queryVectors: array<vec4f>;
@group(0) @binding(3) var<storage, read> queryTerms: array<Terms>;
@group(0) @binding(4) var<storage, read_write> states: array<QueryState>;
@group(0) @binding(5) var<storage, read_write> candidates: array<Candidate>;

const LANE_COUNT = 256u;
const TEAM_SIZE = 16u;
const TEAM_COUNT = LANE_COUNT / TEAM_SIZE;
// Actual rounding errors are far below their bound. `Candidate.upper` adds this fraction of it.
const UPPER_MARGIN = 0.125;

var<workgroup> partialSums: array<f32, LANE_COUNT>;
var<workgroup> sharedCount: u32;

fn createCandidate(row: u32, square: f32, query: Terms) -> Candidate {
  let distance = computeRoot(square);
  let queryNorm = computeRoot(query.squaredNorm) + query.error;
  let relativeError = getNormError() * distance;
  let storageError = STORAGE_ERROR * (2.0 * queryNorm + distance) + 4.0 * ABSOLUTE_ERROR;
  return Candidate(row, distance - relativeError - storageError, distance + UPPER_MARGIN * relativeError + 2.0 * storageError);
}

@compute @workgroup_size(LANE_COUNT)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let query = group.x;
  let stride = getVectorStride();
  if (lane == 0u) {
    sharedCount = atomicLoad(&states[query].count);
  }
  let count = workgroupUniformLoad(&sharedCount);

  for (var first = 0u; first < count; first += TEAM_COUNT) {
    let index = first + lane / TEAM_SIZE;
    let slot = query * parameters.capacity + min(index, count - 1u);
    let row = candidates[slot].row;
    // Shards come in row order, so a lower row is from an earlier shard and is rescored already.
    let isPending = index < count && row >= parameters.firstRow;
    var square = 0.0;
    if (isPending) {
      let pointStart = (row - parameters.firstRow) * stride;
      for (var word = lane % TEAM_SIZE; word < stride; word += TEAM_SIZE) {
        let differences = queryVectors[query * stride + word] - pointVectors[pointStart + word];
        square += dot(differences, differences);
      }
    }
    partialSums[lane] = square;
    workgroupBarrier();
    if (isPending && lane % TEAM_SIZE == 0u) {
      for (var other = 1u; other < TEAM_SIZE; other++) {
        square += partialSums[lane + other];
      }
      let rescored = createCandidate(row, square, queryTerms[query]);
      candidates[slot].lower = rescored.lower;
      candidates[slot].upper = rescored.upper;
    }
    workgroupBarrier();
  }
}
