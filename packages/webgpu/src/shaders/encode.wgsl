// Centers, scales and quantizes uploaded rows. One workgroup encodes one row.
//
//   source:  | center, float32 | the position of each row | rows, float32 |
//
// The error term: a residual y - scale * code is computed within u * |scale * code| + u * |residual|. So |y - v| is at
// most the computed norm of the residuals, with `getNormError`, plus 2u * |v|. And |y - z| is at most
// STORAGE_ERROR * (|v| + |y - v|) + ABSOLUTE_ERROR. It does not matter how the codes were rounded.

@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> vectors: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> codes: array<u32>;
@group(0) @binding(4) var<storage, read_write> terms: array<Terms>;

const LANE_COUNT = 64u;
const MAX_CODE = 127.0;
// Keeps the product of two scales a normal number.
const MIN_SCALE = 0x1p-60f;
// Keeps (value - center) * scale finite.
const MAX_SOURCE_VALUE = 0x1p90f;

// The bits of non-negative floats have the order of their values.
var<workgroup> maxMagnitudeBits: atomic<u32>;
// At most 127^2 * (2^17 + 1), which is below 2^31.
var<workgroup> squaredCodeSum: atomic<u32>;
var<workgroup> squaredResiduals: array<f32, LANE_COUNT>;

fn readCoordinate(rowStart: u32, column: u32) -> f32 {
  if (column >= parameters.dimension) {
    return 0.0;
  }
  let value = clamp(bitcast<f32>(source[rowStart + column]), -MAX_SOURCE_VALUE, MAX_SOURCE_VALUE);
  return clamp((value - bitcast<f32>(source[column])) * parameters.scale, -MAX_COORDINATE, MAX_COORDINATE);
}

fn readWord(rowStart: u32, word: u32) -> vec4f {
  let column = 4u * word;
  return vec4f(
    readCoordinate(rowStart, column),
    readCoordinate(rowStart, column + 1u),
    readCoordinate(rowStart, column + 2u),
    readCoordinate(rowStart, column + 3u),
  );
}

@compute @workgroup_size(LANE_COUNT)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let position = source[parameters.dimension + group.x];
  let rowStart = parameters.dimension + parameters.rowCount + group.x * parameters.dimension;
  let row = parameters.rowOffset + group.x;
  let stride = getVectorStride();

  var magnitudes = vec4f();
  for (var word = lane; word < stride; word += LANE_COUNT) {
    let values = readWord(rowStart, word);
    vectors[row * stride + word] = values;
    magnitudes = max(magnitudes, abs(values));
  }
  atomicMax(&maxMagnitudeBits, bitcast<u32>(max(max(magnitudes.x, magnitudes.y), max(magnitudes.z, magnitudes.w))));
  workgroupBarrier();

  let scale = max(bitcast<f32>(atomicLoad(&maxMagnitudeBits)) / MAX_CODE, MIN_SCALE);
  let codesStart = position / TILE_SIZE * parameters.wordCount * TILE_SIZE + position % TILE_SIZE;
  var squaredResidual = 0.0;
  var squaredCode = 0;
  for (var word = lane; word < parameters.wordCount; word += LANE_COUNT) {
    var values = vec4f();
    if (word < stride) {
      values = vectors[row * stride + word];
    }
    let rounded = vec4i(clamp(round(values / scale), vec4f(-MAX_CODE), vec4f(MAX_CODE)));
    let residuals = values - scale * vec4f(rounded);
    codes[codesStart + word * TILE_SIZE] = pack4xI8(rounded);
    squaredResidual += dot(residuals, residuals);
    squaredCode += dot(rounded, rounded);
  }
  squaredResiduals[lane] = squaredResidual;
  atomicAdd(&squaredCodeSum, u32(squaredCode));
  workgroupBarrier();

  if (lane == 0u) {
    for (var other = 1u; other < LANE_COUNT; other++) {
      squaredResidual += squaredResiduals[other];
    }
    let squaredNorm = scale * scale * f32(atomicLoad(&squaredCodeSum));
    let residualNorm = computeRoot(squaredResidual) * (1.0 + getNormError());
    let error = residualNorm + 2.0 * (STORAGE_ERROR * computeRoot(squaredNorm) + ABSOLUTE_ERROR);
    terms[position] = Terms(scale, squaredNorm, error, parameters.firstRow + row);
  }
}
