// A canonical order of rows: it depends on their values and not on their indices. Sampling, jitter and tie-breaking that
// follow it give the same result for every permutation of the training rows.
//
// Rows are ordered by a fixed random projection, then lexicographically. Unlike the hash of `getCanonicalOrder`, a
// projection costs one multiplication a value, and keeps its order when an earlier transformer changes the last
// bits of the values.
import { createRandom, type Matrix, type Random, toMatrix } from "@knnkit/core";
import { groupCopiedRows, orderByKey } from "@knnkit/core/internal";

/** Compares two rows, given by index. */
export type RowComparator = (a: number, b: number) => number;

/** Projects each row, and validates the values. The coefficients are small enough that no key difference overflows. */
function projectRows(matrix: Matrix): Float64Array {
  const { data, rows, cols } = matrix;
  const random = createRandom();
  const coefficients = new Float64Array(cols).map(() => (1 + random.uniform()) / (4 * cols));
  const keys = new Float64Array(rows);
  for (let row = 0, index = 0; row < rows; row++) {
    let key = 0;
    for (let j = 0; j < cols; j++) key += coefficients[j] * data[index++];
    if (!Number.isFinite(key)) toMatrix(matrix);
    keys[row] = key;
  }
  return keys;
}

/** Compares rows lexicographically. */
export function compareRows({ data, cols }: Matrix, a: number, b: number): number {
  for (let j = 0; j < cols; j++) {
    const order = data[a * cols + j] - data[b * cols + j];
    if (order !== 0) return order;
  }
  return 0;
}

/** Returns the row indices at the ascending `ranks` of the order, by default all. */
function selectRows(matrix: Matrix, compareTies?: RowComparator, ranks?: Uint32Array): Uint32Array {
  return orderByKey(projectRows(matrix), (a, b) => compareRows(matrix, a, b) || (compareTies?.(a, b) ?? 0), ranks);
}

/** Returns all row indices in canonical order. Identical rows are adjacent, ordered by `compareTies` and then by index. */
export function orderRows(matrix: Matrix, compareTies?: RowComparator): Uint32Array {
  return selectRows(matrix, compareTies);
}

/** Samples `size` row indices uniformly, independently of the row order. It throws if a value is not finite. */
export function sampleRows(matrix: Matrix, size: number, random: Random): Uint32Array {
  return selectRows(matrix, undefined, random.sample(matrix.rows, size));
}

/**
 * Samples at most `size` row indices, in random order, for a supervised estimator that searches neighbors among them.
 * The values of the sample depend only on the set of rows and targets, which `compareTargets` orders. Of copies that
 * chance does not explain, one is drawn, so that no row is its own neighbor.
 */
export function sampleLabeledRows(
  matrix: Matrix,
  compareTargets: RowComparator,
  size: number,
  random: Random,
): Uint32Array {
  const order = orderRows(matrix, compareTargets);
  const shuffledRows = random.permutation(order.length).map((rank) => order[rank]);
  const hasRepeats = order.some((row, rank) => rank > 0 && compareRows(matrix, order[rank - 1], row) === 0);
  const groupIds = hasRepeats ? groupCopiedRows(matrix)?.groupIds : undefined;
  if (!groupIds) return shuffledRows.slice(0, size);
  const drawnCounts = new Uint32Array(matrix.rows);
  return shuffledRows.filter((row) => drawnCounts[groupIds[row]]++ === 0).slice(0, size);
}
