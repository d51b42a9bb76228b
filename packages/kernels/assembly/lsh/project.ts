// Computes thousands of random projections of a point, in three steps.
//
// Features: for the Euclidean norm, the coordinates. For the Manhattan norm each coordinate is split into intervals, as in
// a unary code, so that the squared distance grows about linearly with a difference, and not with its square.
//
// Sphere: the stereographic map f → (2wf, |f|² − w²) / (|f|² + w²), with w = sphereRadius, puts the features on a sphere,
// where cross-polytopes apply. It is conformal: |f − g|² = chord² × (|f|² + w²)(|g|² + w²) / 4w². A point's factor in this
// product is its weight.
//
// Rotations: random signs and then a Hadamard transform, repeated (Andoni, Indyk, Laarhoven, Razenshteyn and Schmidt
// 2015). Each result is kept, and its coordinates are about standard normal. The workspace, in float32:
//
//   | scaled point | features, then on the sphere | mixing rounds | the signature's projections, then two polytopes a table |
import { MAX_SCALED_VALUE } from "../shared/constants";
import { getByteLength, loadElement, loadPair } from "../shared/elements";
import { sumFloat32Lanes } from "../shared/float32-lanes";
import { MIXING_ROUND_COUNT, SIGNATURE_BITS } from "./constants";
import {
  center,
  dimension,
  featureMeans,
  featuresPerCoordinate,
  loadTables,
  paddedDimension,
  randomSigns,
  rotatedDimension,
  roundCount,
  SIGNATURE_WEIGHT,
  scale,
  sphereRadius,
  unaryStepSize,
} from "./layout";

/** The bytes of the workspace of the loaded tables. */
export function getWorkspaceSize(): i32 {
  return (paddedDimension + (roundCount + 1) * rotatedDimension) << 2;
}

/** The bytes of the workspace that `computeFeatures` and `hashRows` need. */
export function getWorkspaceByteLength(descriptor: usize): i32 {
  loadTables(descriptor, 0);
  return getWorkspaceSize();
}

/** The address of the signature's projections. */
@inline
function getSignatureProjections(workspace: usize): usize {
  return workspace + ((paddedDimension + (MIXING_ROUND_COUNT + 1) * rotatedDimension) << 2);
}

/** The address of the polytopes' projections. */
@inline
export function getPolytopeProjections(workspace: usize): usize {
  return getSignatureProjections(workspace) + (SIGNATURE_BITS << 2);
}

function centerAndScale(type: i32, point: usize, output: usize): void {
  const scales = f64x2.splat(scale);
  const limits = f64x2.splat(MAX_SCALED_VALUE);
  let j = 0;
  for (; j + 1 < dimension; j += 2) {
    const centered = f64x2.sub(loadPair(type, point + getByteLength(type, j)), v128.load(center + (j << 3)));
    const clamped = f64x2.pmax(f64x2.pmin(f64x2.mul(centered, scales), limits), f64x2.neg(limits));
    v128.store64_lane(output + (j << 2), f32x4.demote_f64x2_zero(clamped), 0);
  }
  for (; j < paddedDimension; j++) {
    const centered = j < dimension ? loadElement(type, point + getByteLength(type, j)) - load<f64>(center + (j << 3)) : 0;
    store<f32>(output + (j << 2), max(min(centered * scale, MAX_SCALED_VALUE), -MAX_SCALED_VALUE) as f32);
  }
}

/** Writes the scaled point and then its features to the workspace. Returns the features' squared norm. */
function writeFeatures(type: i32, point: usize, workspace: usize): f32 {
  centerAndScale(type, point, workspace);
  const byteLength = paddedDimension << 2;
  let squareSums = f32x4.splat(0);
  for (let interval = 0; interval < featuresPerCoordinate; interval++) {
    const intervalStart = unaryStepSize * ((interval - (featuresPerCoordinate >> 1)) as f32);
    const minima = f32x4.splat(interval === 0 ? -Infinity : intervalStart);
    const maxima = f32x4.splat(interval === featuresPerCoordinate - 1 ? Infinity : intervalStart + unaryStepSize);
    for (let offset = 0; offset < byteLength; offset += 16) {
      const clamped = f32x4.pmax(f32x4.pmin(v128.load(workspace + offset), maxima), minima);
      const features = f32x4.sub(clamped, v128.load(featureMeans + interval * byteLength + offset));
      v128.store(workspace + (interval + 1) * byteLength + offset, features);
      squareSums = f32x4.add(squareSums, f32x4.mul(features, features));
    }
  }
  return sumFloat32Lanes(squareSums);
}

/** Writes a transformed `point`, scaled, and then its features to `workspace`. Returns the features' squared norm. */
export function computeFeatures(descriptor: usize, block: usize, workspace: usize, point: usize, type: i32): f32 {
  loadTables(descriptor, block);
  return writeFeatures(type, point, workspace);
}

/** Two stages of a Hadamard transform across four vectors, which are stored `stride` bytes apart. */
@inline
function storeButterflies(output: usize, stride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const sumAb = f32x4.add(a, b);
  const differenceAb = f32x4.sub(a, b);
  const sumCd = f32x4.add(c, d);
  const differenceCd = f32x4.sub(c, d);
  v128.store(output, f32x4.add(sumAb, sumCd));
  v128.store(output + stride, f32x4.add(differenceAb, differenceCd));
  v128.store(output + 2 * stride, f32x4.sub(sumAb, sumCd));
  v128.store(output + 3 * stride, f32x4.sub(differenceAb, differenceCd));
}

/** The sums, or else the differences, of adjacent lanes in two vectors. */
@inline
function combineLanePairs(a: v128, b: v128, isSum: bool): v128 {
  const even = v128.shuffle<f32>(a, b, 0, 2, 4, 6);
  const odd = v128.shuffle<f32>(a, b, 1, 3, 5, 7);
  return isSum ? f32x4.add(even, odd) : f32x4.sub(even, odd);
}

/** Multiplies the vector at `input` by `signs`, and writes its Hadamard transform after it, in a fixed permuted order. */
function rotateVector(input: usize, signs: usize): void {
  const byteLength: usize = rotatedDimension << 2;
  const output = input + byteLength;
  for (let offset: usize = 0; offset < byteLength; offset += 64) {
    let a = f32x4.mul(v128.load(input + offset), v128.load(signs + offset));
    let b = f32x4.mul(v128.load(input + offset, 16), v128.load(signs + offset, 16));
    let c = f32x4.mul(v128.load(input + offset, 32), v128.load(signs + offset, 32));
    let d = f32x4.mul(v128.load(input + offset, 48), v128.load(signs + offset, 48));
    // Each iteration is two stages, and four stages mix all sixteen values.
    for (let iteration = 0; iteration < 2; iteration++) {
      const e = combineLanePairs(a, b, true);
      const f = combineLanePairs(c, d, true);
      const g = combineLanePairs(a, b, false);
      const h = combineLanePairs(c, d, false);
      a = combineLanePairs(e, f, true);
      b = combineLanePairs(g, h, true);
      c = combineLanePairs(e, f, false);
      d = combineLanePairs(g, h, false);
    }
    v128.store(output + offset, a);
    v128.store(output + offset, b, 16);
    v128.store(output + offset, c, 32);
    v128.store(output + offset, d, 48);
  }
  let stride: usize = 64;
  for (; stride << 2 <= byteLength; stride <<= 2) {
    for (let group = output; group < output + byteLength; group += stride << 2) {
      for (let a = group; a < group + stride; a += 16) {
        storeButterflies(a, stride, v128.load(a), v128.load(a + stride), v128.load(a + 2 * stride), v128.load(a + 3 * stride));
      }
    }
  }
  if (stride === byteLength) return;
  for (let address = output; address < output + stride; address += 16) {
    const a = v128.load(address);
    const b = v128.load(address + stride);
    v128.store(address, f32x4.add(a, b));
    v128.store(address + stride, f32x4.sub(a, b));
  }
}

/** Fills the workspace from a point, and writes its signature. */
export function projectPoint(type: i32, point: usize, workspace: usize, signature: usize): void {
  const squaredNorm = writeFeatures(type, point, workspace) / (sphereRadius * sphereRadius);
  const features = workspace + (paddedDimension << 2);
  const featuresEnd = features + ((featuresPerCoordinate * paddedDimension) << 2);
  const normalizer = sqrt(rotatedDimension as f32) / (squaredNorm + 1);
  const factors = f32x4.splat((2 * normalizer) / sphereRadius);
  for (let address = features; address < featuresEnd; address += 16) v128.store(address, f32x4.mul(v128.load(address), factors));
  memory.fill(featuresEnd, 0, features + (rotatedDimension << 2) - featuresEnd);
  store<f32>(featuresEnd, (squaredNorm - 1) * normalizer);
  for (let round = 0; round < roundCount; round++) {
    const offset = (round * rotatedDimension) << 2;
    rotateVector(features + offset, randomSigns + offset);
  }
  const projections = getSignatureProjections(workspace);
  for (let i = 0; i < SIGNATURE_BITS >> 3; i++) {
    const narrowed = i16x8.narrow_i32x4_s(v128.load(projections + (i << 5)), v128.load(projections + (i << 5), 16));
    store<u8>(signature + i, i16x8.bitmask(narrowed));
  }
  store<f32>(signature, squaredNorm + 1, SIGNATURE_WEIGHT);
}
