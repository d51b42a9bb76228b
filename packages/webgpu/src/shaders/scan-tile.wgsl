// Scans a tile of points for a tile of queries in each workgroup. An invocation keeps 8 x 8 dot products in registers:
// those of the quads `queryQuad` and `queryQuad + HALF` with the quads `pointQuad` and `pointQuad + HALF`.
//
// Workgroup memory holds two steps of each tile, so that one barrier for each step suffices:
//
//   | step 0: word 0 of 32 quads | word 1 | ... | word 7 | step 1: the same |

const STEP_LENGTH = STEP_WORD_COUNT * TILE_QUAD_COUNT;
const HALF = TILE_QUAD_COUNT / 2u;

var<workgroup> queryWords: array<vec4u, 2u * STEP_LENGTH>;
var<workgroup> pointWords: array<vec4u, 2u * STEP_LENGTH>;

// The dot products of 4 queries with 4 points.
struct Block {
  x: vec4i,
  y: vec4i,
  z: vec4i,
  w: vec4i,
}

fn accumulateBlock(sums: Block, queries: vec4u, points: vec4u) -> Block {
  return Block(
    sums.x + multiplyQuad(queries.x, points),
    sums.y + multiplyQuad(queries.y, points),
    sums.z + multiplyQuad(queries.z, points),
    sums.w + multiplyQuad(queries.w, points),
  );
}

// After the last step, the workgroup memory holds the tile's `QueryBounds` and `Terms` in place of codes.
fn shareBounds(firstQuery: u32, firstPosition: u32, lane: u32) {
  if (lane < TILE_SIZE) {
    let bounds = loadQueryBounds(firstQuery + lane);
    queryWords[lane] = bitcast<vec4u>(vec4f(bounds.doubledScale, bounds.squaredNorm, bounds.error, bounds.radius));
  } else {
    let terms = loadPointTerms(firstPosition + lane - TILE_SIZE);
    pointWords[lane - TILE_SIZE] = vec4u(bitcast<vec3u>(vec3f(terms.scale, terms.squaredNorm, terms.error)), terms.row);
  }
}

fn readSharedBounds(index: u32) -> QueryBounds {
  let values = bitcast<vec4f>(queryWords[index]);
  return QueryBounds(values.x, values.y, values.z, values.w);
}

fn readSharedTerms(index: u32) -> Terms {
  let words = pointWords[index];
  let values = bitcast<vec3f>(words.xyz);
  return Terms(values.x, values.y, values.z, words.w);
}

fn appendBlock(firstQuery: u32, queryQuad: u32, pointQuad: u32, sums: Block) {
  let i = QUAD_SIZE * queryQuad;
  let j = QUAD_SIZE * pointQuad;
  let points = createPointQuad(readSharedTerms(j), readSharedTerms(j + 1u), readSharedTerms(j + 2u), readSharedTerms(j + 3u));
  appendCandidates(firstQuery + i, readSharedBounds(i), points, sums.x);
  appendCandidates(firstQuery + i + 1u, readSharedBounds(i + 1u), points, sums.y);
  appendCandidates(firstQuery + i + 2u, readSharedBounds(i + 2u), points, sums.z);
  appendCandidates(firstQuery + i + 3u, readSharedBounds(i + 3u), points, sums.w);
}

@compute @workgroup_size(STEP_LENGTH)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let pointTile = parameters.firstTile + group.y;
  let tileLength = parameters.wordCount * TILE_QUAD_COUNT;
  let queryStart = group.x * tileLength + lane;
  let pointStart = pointTile * tileLength + lane;
  let queryQuad = lane / HALF;
  let pointQuad = lane % HALF;

  var lowLow = Block();
  var lowHigh = Block();
  var highLow = Block();
  var highHigh = Block();
  var nextQueries = queryCodes[queryStart];
  var nextPoints = pointCodes[pointStart];
  for (var offset = 0u; offset < tileLength; offset += STEP_LENGTH) {
    let stepStart = offset & STEP_LENGTH;
    queryWords[stepStart + lane] = nextQueries;
    pointWords[stepStart + lane] = nextPoints;
    workgroupBarrier();
    // The next step loads while this one computes.
    let nextOffset = min(offset + STEP_LENGTH, tileLength - STEP_LENGTH);
    nextQueries = queryCodes[queryStart + nextOffset];
    nextPoints = pointCodes[pointStart + nextOffset];
    for (var word = 0u; word < STEP_WORD_COUNT; word++) {
      let wordStart = stepStart + word * TILE_QUAD_COUNT;
      let lowQueries = queryWords[wordStart + queryQuad];
      let highQueries = queryWords[wordStart + queryQuad + HALF];
      let lowPoints = pointWords[wordStart + pointQuad];
      let highPoints = pointWords[wordStart + pointQuad + HALF];
      lowLow = accumulateBlock(lowLow, lowQueries, lowPoints);
      lowHigh = accumulateBlock(lowHigh, lowQueries, highPoints);
      highLow = accumulateBlock(highLow, highQueries, lowPoints);
      highHigh = accumulateBlock(highHigh, highQueries, highPoints);
    }
  }

  let firstQuery = group.x * TILE_SIZE;
  workgroupBarrier();
  shareBounds(firstQuery, pointTile * TILE_SIZE, lane);
  workgroupBarrier();
  appendBlock(firstQuery, queryQuad, pointQuad, lowLow);
  appendBlock(firstQuery, queryQuad + HALF, pointQuad, highLow);
  appendBlock(firstQuery, queryQuad, pointQuad + HALF, lowHigh);
  appendBlock(firstQuery, queryQuad + HALF, pointQuad + HALF, highHigh);
}
