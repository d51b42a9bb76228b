// Lists the pairs of rows of a k-d tree within a radius, a run of consecutive rows at a time. One box search around the
// run serves all its rows, and each row is compared only with later ones, so a pair is measured once.
//
// A norm is at least the difference on any axis, so the bounding box of the run, widened by the radius, holds every
// partner. The widening includes the tolerances, which cover the rounding of that difference and of the norm.
//
//   scratch: | query: dimension × f64 | box: 2 × dimension × f64 | candidate rows u32 | their distances f64 |
import { ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE } from "../shared/constants";
import { getByteLength, loadElement } from "../shared/elements";
import { measure } from "../shared/measure";
import { listBoxRows } from "./box-search";
import { PADDING_ROW_COUNT } from "./constants";
import { dimension, elementType, getRowAddress, idsAddress, loadDescriptor, norm, rowCount, rowsAddress } from "./layout";

/** The first row whose pairs the last `listPairs` did not write. */
let resumeRow = 0;

@inline
function getListBytes(): usize {
  return ((rowCount + PADDING_ROW_COUNT + 4) >> 2) << 4;
}

@inline
function loadCoordinate(row: i32, column: i32): f64 {
  return loadElement(elementType, getRowAddress(row) + getByteLength(elementType, column));
}

function writeBox(start: i32, end: i32, margin: f64, box: usize): void {
  for (let column = 0; column < dimension; column++) {
    let low = loadCoordinate(start, column);
    let high = low;
    for (let row = start + 1; row < end; row++) {
      const value = loadCoordinate(row, column);
      low = select<f64>(value, low, value < low);
      high = select<f64>(value, high, value > high);
    }
    store<f64>(box + (column << 3), low - margin);
    store<f64>(box + ((dimension + column) << 3), high + margin);
  }
}

/** Returns the scratch bytes that `listPairs` needs. */
export function getPairScratchBytes(descriptor: usize): usize {
  loadDescriptor(descriptor, 0);
  return 24 * dimension + 3 * getListBytes();
}

/** Returns the row at which the last `listPairs` stopped. */
export function getPairResumeRow(): i32 {
  return resumeRow;
}

/**
 * Writes the pairs of the rows from `start` up to `end` with later rows, and returns their count: the uint32 ids to
 * `pairIds`, lower id first, and the distances to `distances`. It stops before a row whose pairs might exceed `capacity`.
 */
export function listPairs(
  descriptor: usize,
  block: usize,
  start: i32,
  end: i32,
  radius: f64,
  pairIds: usize,
  distances: usize,
  capacity: i32,
  scratch: usize,
): i32 {
  loadDescriptor(descriptor, block);
  const box = scratch + (dimension << 3);
  const list = box + (dimension << 4);
  const measured = list + getListBytes();
  const ids = idsAddress;
  writeBox(start, end, radius * RELATIVE_TOLERANCE + ABSOLUTE_TOLERANCE, box);
  const candidateCount = listBoxRows(box, start, list);
  let pairCount = 0;
  // The candidates ascend, and begin with the run itself.
  for (resumeRow = start; resumeRow < end; resumeRow++) {
    const skippedCount = resumeRow - start + 1;
    const count = candidateCount - skippedCount;
    if (pairCount + count > capacity) break;
    const candidates = list + (skippedCount << 2);
    for (let column = 0; column < dimension; column++) store<f64>(scratch + (column << 3), loadCoordinate(resumeRow, column));
    measure(norm, elementType, scratch, dimension, rowsAddress, candidates, count, measured);
    const id = load<u32>(ids + (resumeRow << 2));
    for (let i = 0; i < count; i++) {
      const distance = load<f64>(measured + (i << 3));
      const otherId = load<u32>(ids + (load<usize>(candidates + (i << 2)) << 2));
      store<u32>(pairIds + (pairCount << 3), min(id, otherId));
      store<u32>(pairIds + (pairCount << 3), max(id, otherId), 4);
      store<f64>(distances + (pairCount << 3), distance);
      pairCount += i32(distance <= radius);
    }
  }
  return pairCount;
}
