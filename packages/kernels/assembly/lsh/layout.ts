// The memory layout of the hash tables of one block.
//
//   | rows | center | feature means | random signs | Hamming distance table | signatures | codes | bucket starts | bucket rows |
//
//   center                  float64 × dimension: a point x is hashed and encoded as y = (x − center) × scale
//   feature means           float32 × featuresPerCoordinate × paddedDimension
//   random signs            float32 × roundCount × rotatedDimension: ±1/√rotatedDimension, the random part of each rotation
//   Hamming distance table  float32 × 481: the squared chord length for each number of unequal sign bits
//   signatures              for each point: | 480 sign bits | weight float32 |
//   codes                   for each point: | y / step size, int8 × paddedDimension | step size float32 | 12 unused bytes |
//   bucket starts           for each table, uint32 × (bucketCount + 1): the index of each bucket's first row
//   bucket rows             for each table, uint32 × rowCount: the rows, bucket by bucket
//
// Every exported kernel starts with the descriptor, and passes it to `loadTables`.
import { readAddress, readFloat, readInteger } from "../shared/descriptor";
import { LshField, SIGNATURE_BITS } from "./constants";

/** Offset in a signature, float32: the point's weight. */
export const SIGNATURE_WEIGHT = SIGNATURE_BITS >> 3;

// The fields of the loaded descriptor, with addresses in place of offsets. `LshField` describes them.
export let rowCount: i32 = 0;
export let dimension: i32 = 0;
export let paddedDimension: i32 = 0;
export let featuresPerCoordinate: i32 = 0;
export let rotatedDimension: i32 = 0;
export let roundCount: i32 = 0;
export let tableCount: i32 = 0;
export let axisCount: i32 = 0;
export let bucketCount: i32 = 0;
export let codeStride: i32 = 0;
export let scale: f64 = 0;
export let unaryStepSize: f32 = 0;
export let sphereRadius: f32 = 0;
export let center: usize = 0;
export let featureMeans: usize = 0;
export let randomSigns: usize = 0;
export let hammingDistanceTable: usize = 0;
export let signatures: usize = 0;
export let codes: usize = 0;
export let bucketStarts: usize = 0;
export let bucketRows: usize = 0;

/** Loads the descriptor of the tables in `block`. */
export function loadTables(descriptor: usize, block: usize): void {
  rowCount = readInteger(descriptor, LshField.rowCount);
  dimension = readInteger(descriptor, LshField.dimension);
  paddedDimension = readInteger(descriptor, LshField.paddedDimension);
  featuresPerCoordinate = readInteger(descriptor, LshField.featuresPerCoordinate);
  rotatedDimension = readInteger(descriptor, LshField.rotatedDimension);
  roundCount = readInteger(descriptor, LshField.roundCount);
  tableCount = readInteger(descriptor, LshField.tableCount);
  axisCount = readInteger(descriptor, LshField.axisCount);
  bucketCount = readInteger(descriptor, LshField.bucketCount);
  codeStride = readInteger(descriptor, LshField.codeStride);
  scale = readFloat(descriptor, LshField.scale);
  unaryStepSize = readFloat(descriptor, LshField.unaryStepSize) as f32;
  sphereRadius = readFloat(descriptor, LshField.sphereRadius) as f32;
  center = block + readAddress(descriptor, LshField.centerOffset);
  featureMeans = block + readAddress(descriptor, LshField.featureMeansOffset);
  randomSigns = block + readAddress(descriptor, LshField.randomSignsOffset);
  hammingDistanceTable = block + readAddress(descriptor, LshField.hammingDistanceTableOffset);
  signatures = block + readAddress(descriptor, LshField.signaturesOffset);
  codes = block + readAddress(descriptor, LshField.codesOffset);
  bucketStarts = block + readAddress(descriptor, LshField.bucketStartsOffset);
  bucketRows = block + readAddress(descriptor, LshField.bucketRowsOffset);
}

/** The address of a table's bucket starts. */
@inline
export function getBucketStarts(table: i32): usize {
  return bucketStarts + ((table * (bucketCount + 1)) << 2);
}

/** The address of a table's bucket rows. */
@inline
export function getBucketRows(table: i32): usize {
  return bucketRows + ((table * rowCount) << 2);
}

/** The address of a row's codes. */
@inline
export function getRowCodes(row: u32): usize {
  return codes + row * codeStride;
}

/** The maximum of four int32 lanes. */
@inline
export function getMaxLane(lanes: v128): i32 {
  const pairs = i32x4.max_s(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return max(i32x4.extract_lane(pairs, 0), i32x4.extract_lane(pairs, 1));
}
