// Scans a tile of points for one query of the first tile in each workgroup. Its time is that of reading the codes once.
// Each invocation sums every STEP_WORD_COUNT-th word of one quad, and the first TILE_QUAD_COUNT add up these parts.

const STEP_LENGTH = STEP_WORD_COUNT * TILE_QUAD_COUNT;

var<workgroup> partialSums: array<vec4i, STEP_LENGTH>;

@compute @workgroup_size(STEP_LENGTH)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let query = group.x;
  let pointTile = parameters.firstTile + group.y;
  let pointStart = pointTile * parameters.wordCount * TILE_QUAD_COUNT + lane % TILE_QUAD_COUNT;
  var sums = vec4i();
  for (var word = lane / TILE_QUAD_COUNT; word < parameters.wordCount; word += STEP_WORD_COUNT) {
    let queryWord = queryCodes[word * TILE_QUAD_COUNT + query / QUAD_SIZE][query % QUAD_SIZE];
    sums += multiplyQuad(queryWord, pointCodes[pointStart + word * TILE_QUAD_COUNT]);
  }
  partialSums[lane] = sums;
  workgroupBarrier();

  if (lane < TILE_QUAD_COUNT) {
    for (var part = 1u; part < STEP_WORD_COUNT; part++) {
      sums += partialSums[part * TILE_QUAD_COUNT + lane];
    }
    let j = pointTile * TILE_SIZE + QUAD_SIZE * lane;
    let points = createPointQuad(loadPointTerms(j), loadPointTerms(j + 1u), loadPointTerms(j + 2u), loadPointTerms(j + 3u));
    appendCandidates(query, loadQueryBounds(query), points, sums);
  }
}
