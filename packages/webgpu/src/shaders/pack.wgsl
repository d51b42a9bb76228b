// Copies the remaining candidates of each query to one dense buffer, which the CPU reads. Its space is shared, so a
// query with many ties can use what the others leave.
//
//   output:  | rows used | threshold, start and count of each query | rows |

struct Output {
  usedCount: atomic<u32>,
  words: array<u32>,
}

@group(0) @binding(1) var<storage, read_write> states: array<QueryState>;
@group(0) @binding(2) var<storage, read> candidates: array<Candidate>;
@group(0) @binding(3) var<storage, read_write> output: Output;

const LANE_COUNT = 32u;

var<workgroup> sharedStart: u32;

@compute @workgroup_size(LANE_COUNT)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let query = group.x;
  var count = atomicLoad(&states[query].count);
  var threshold = states[query].threshold;
  if (lane == 0u) {
    sharedStart = atomicAdd(&output.usedCount, count);
  }
  let start = workgroupUniformLoad(&sharedStart);
  if (start + count > parameters.outputCapacity) {
    count = 0u;
    threshold = OVERFLOW_THRESHOLD;
  }
  let rowsStart = OUTPUT_HEADER_LENGTH * parameters.queryCount + start;
  for (var i = lane; i < count; i += LANE_COUNT) {
    output.words[rowsStart + i] = candidates[query * parameters.capacity + i].row;
  }
  if (lane == 0u) {
    output.words[OUTPUT_HEADER_LENGTH * query] = bitcast<u32>(threshold);
    output.words[OUTPUT_HEADER_LENGTH * query + 1u] = rowsStart;
    output.words[OUTPUT_HEADER_LENGTH * query + 2u] = count;
  }
}
