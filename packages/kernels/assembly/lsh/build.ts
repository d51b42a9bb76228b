// Hashes the points, and sorts them into their buckets.
import { getByteLength } from "../shared/elements";
import { quantizeEight } from "../shared/float32-lanes";
import { computeBucket } from "./bucket";
import { SIGNATURE_BYTES } from "./constants";
import {
  bucketCount,
  dimension,
  getBucketRows,
  getBucketStarts,
  getMaxLane,
  getRowCodes,
  loadTables,
  paddedDimension,
  rowCount,
  signatures,
  tableCount,
} from "./layout";
import { getPolytopeProjections, projectPoint } from "./project";

/** Quantizes a scaled float32 point to int8 codes, followed by their step size. */
function writeCodes(scaledPoint: usize, output: usize): void {
  // The initial value keeps 127 / maxAbsValue finite.
  let maxima = f32x4.splat(1e-30);
  for (let j = 0; j < paddedDimension; j += 4)
    maxima = i32x4.max_s(maxima, f32x4.abs(v128.load(scaledPoint + (j << 2))));
  const maxAbsValue = reinterpret<f32>(getMaxLane(maxima));
  const factors = f32x4.splat(127 / maxAbsValue);
  for (let j = 0; j < paddedDimension; j += 8) {
    const codes = quantizeEight(scaledPoint + (j << 2), factors);
    v128.store64_lane(output + j, i8x16.narrow_i16x8_s(codes, codes), 0);
  }
  store<f32>(output + paddedDimension, maxAbsValue / 127);
}

/**
 * Writes the signatures and codes of `count` transformed `points` of element `type`, which are the rows from `firstRow`.
 * Each row's bucket is left in the table's bucket rows, for `fillBuckets`.
 */
export function hashRows(
  descriptor: usize,
  block: usize,
  workspace: usize,
  points: usize,
  type: i32,
  firstRow: i32,
  count: i32,
): void {
  loadTables(descriptor, block);
  for (let row = firstRow; row < firstRow + count; row++) {
    const point = points + getByteLength(type, dimension) * (row - firstRow);
    projectPoint(type, point, workspace, signatures + row * SIGNATURE_BYTES);
    writeCodes(workspace, getRowCodes(row));
    for (let table = 0; table < tableCount; table++) {
      store<i32>(getBucketRows(table) + (row << 2), computeBucket(getPolytopeProjections(workspace), table));
    }
  }
}

/** Sorts a table's rows by the buckets that `hashRows` left, with a counting sort. `rowBuckets` is scratch for a uint32 a row. */
export function fillBuckets(descriptor: usize, block: usize, table: i32, rowBuckets: usize): void {
  loadTables(descriptor, block);
  const ends = getBucketStarts(table);
  const rows = getBucketRows(table);
  memory.copy(rowBuckets, rows, rowCount << 2);
  memory.fill(ends, 0, (bucketCount + 1) << 2);
  for (let row = 0; row < rowCount; row++) {
    const counter = ends + (load<u32>(rowBuckets + (row << 2)) << 2);
    store<i32>(counter, load<i32>(counter) + 1);
  }
  for (let counter = ends, last = ends + (bucketCount << 2); counter < last; counter += 4) {
    store<i32>(counter, load<i32>(counter) + load<i32>(counter, 4), 4);
  }
  // Filling from the back turns each end into a start, and leaves a bucket's rows ascending.
  for (let row = rowCount - 1; row >= 0; row--) {
    const counter = ends + (load<u32>(rowBuckets + (row << 2)) << 2);
    const index = load<i32>(counter) - 1;
    store<i32>(counter, index);
    store<i32>(rows + (index << 2), row);
  }
}
