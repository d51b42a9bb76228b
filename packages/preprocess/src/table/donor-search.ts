// The neighbor search of KnnImputer. No index applies: a distance that skips missing columns violates the triangle
// inequality, and each column has its own donors. So a query scans the distinct fitted rows once, with early termination.
import { type Matrix, type NumericTypedArray, takeRows } from "@knnkit/core";
import { getCanonicalOrder, groupIdenticalRows } from "@knnkit/core/internal";

/** Squared distances within this fraction of each other are tied: scaling leaves rounding error in equal differences. */
const TIE_TOLERANCE = 1e-12;

/** The rows that a search scans. */
export interface DonorTable {
  readonly points: Matrix<Float64Array>;
  /** The number of fitted rows that each row represents. */
  readonly counts: Uint32Array;
  /** Whether all donors at the k-th distance are kept. If false, those with the lowest row indices are. */
  readonly sharesTies: boolean;
}

/** The donors at one distance. */
export interface DonorGroup {
  /** The mean squared difference over the columns that both rows have. */
  readonly squaredDistance: number;
  count: number;
  valueSum: number;
}

/** The nearest donors of one missing value. */
export interface DonorList {
  readonly column: number;
  /** By ascending distance. All but the last have fewer than k donors together. */
  readonly groups: DonorGroup[];
  donorCount: number;
  /** The squared distance of the k-th donor, or Infinity while there are fewer. */
  threshold: number;
}

/** Creates the table of `points`. If ties are shared, identical rows are merged, and the order is canonical. */
export function createDonorTable(points: Matrix<Float64Array>, sharesTies: boolean): DonorTable {
  if (!sharesTies) return { points, counts: new Uint32Array(points.rows).fill(1), sharesTies };
  const { groupIds, firstRows } = groupIdenticalRows(points);
  const groupSizes = new Uint32Array(points.rows);
  for (const group of groupIds) groupSizes[firstRows[group]]++;
  const distinctRows = getCanonicalOrder(points).filter((row) => groupSizes[row] > 0);
  return { points: takeRows(points, distinctRows), counts: distinctRows.map((row) => groupSizes[row]), sharesTies };
}

function addDonors(list: DonorList, k: number, added: DonorGroup, sharesTies: boolean): void {
  const { groups } = list;
  const upperBound = added.squaredDistance * (sharesTies ? 1 + TIE_TOLERANCE : 1);
  let index = groups.length;
  while (index > 0 && groups[index - 1].squaredDistance > upperBound) index--;
  if (sharesTies && index > 0 && groups[index - 1].squaredDistance * (1 + TIE_TOLERANCE) >= added.squaredDistance) {
    groups[index - 1].count += added.count;
    groups[index - 1].valueSum += added.valueSum;
  } else {
    groups.push(added);
    for (let i = groups.length - 1; i > index; i--) groups[i] = groups[i - 1];
    groups[index] = added;
  }
  list.donorCount += added.count;
  while (list.donorCount - groups[groups.length - 1].count >= k) list.donorCount -= (groups.pop() as DonorGroup).count;
  if (list.donorCount >= k) list.threshold = groups[groups.length - 1].squaredDistance * (1 + TIE_TOLERANCE);
}

/** Finds the `k` nearest donors, and those tied with the k-th, for each missing value of `query`. */
export function findDonors(query: NumericTypedArray, table: DonorTable, k: number): DonorList[] {
  const { data, rows, cols } = table.points;
  const columns = Int32Array.from(query.keys());
  const presentColumns = columns.filter((j) => !Number.isNaN(query[j]));
  const presentValues = Float64Array.from(presentColumns, (j) => query[j]);
  const lists = Array.from(
    columns.filter((j) => Number.isNaN(query[j])),
    (column): DonorList => ({ column, groups: [], donorCount: 0, threshold: Infinity }),
  );
  // A sum above this gives a mean above every list's threshold, however many columns the rows have in common.
  let maxSum = Infinity;
  for (let row = 0, offset = 0; row < rows; row++, offset += cols) {
    let sum = 0;
    let commonCount = presentColumns.length;
    let i = 0;
    // Unrolled by four, up to the donor's first missing value.
    for (; i + 4 <= presentColumns.length && sum <= maxSum; i += 4) {
      const a = data[offset + presentColumns[i]] - presentValues[i];
      const b = data[offset + presentColumns[i + 1]] - presentValues[i + 1];
      const c = data[offset + presentColumns[i + 2]] - presentValues[i + 2];
      const d = data[offset + presentColumns[i + 3]] - presentValues[i + 3];
      const nextSum = sum + a * a + b * b + c * c + d * d;
      if (Number.isNaN(nextSum)) break;
      sum = nextSum;
    }
    for (; i < presentColumns.length && sum <= maxSum; i++) {
      const difference = data[offset + presentColumns[i]] - presentValues[i];
      if (Number.isNaN(difference)) commonCount--;
      else sum += difference * difference;
    }
    if (sum > maxSum || commonCount === 0 || sum === Infinity) continue;
    const squaredDistance = sum / commonCount;
    const count = table.counts[row];
    let maxThreshold = 0;
    for (const list of lists) {
      const value = data[offset + list.column];
      if (squaredDistance <= list.threshold && !Number.isNaN(value)) {
        addDonors(list, k, { squaredDistance, count, valueSum: count * value }, table.sharesTies);
      }
      maxThreshold = Math.max(maxThreshold, list.threshold);
    }
    // The last factor covers the rounding error of the division and of this product.
    maxSum = maxThreshold * presentColumns.length * (1 + 4 * Number.EPSILON);
  }
  return lists;
}
