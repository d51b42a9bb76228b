// The oracle of the index fixtures: a float64 scan with textbook formulas, which shares no code with the packages.
import { computeWeightedManhattan, createArray } from "./cases/inputs.ts";

function sumPairs(a, b, getTerm) {
  let sum = 0;
  for (let col = 0; col < a.length; col++) sum += getTerm(a[col], b[col], col);
  return sum;
}

const computeDot = (a, b) => sumPairs(a, b, (x, y) => x * y);
const toRadians = (degrees) => (degrees * Math.PI) / 180;
const EARTH_RADIUS_KM = 6371.0088;

const DISTANCES = {
  euclidean(a, b) {
    let sum = 0;
    for (let col = 0; col < a.length; col++) sum += (a[col] - b[col]) * (a[col] - b[col]);
    return Math.sqrt(sum);
  },
  manhattan: (a, b) => sumPairs(a, b, (x, y) => Math.abs(x - y)),
  chebyshev: (a, b) => Math.max(...Array.from(a, (x, col) => Math.abs(x - b[col]))),
  minkowski: (a, b, { p }) => sumPairs(a, b, (x, y) => Math.abs(x - y) ** p) ** (1 / p),
  cosine: (a, b) => 1 - (computeDot(a, b) / Math.sqrt(computeDot(a, a) * computeDot(b, b)) || 0),
  innerProduct: (a, b) => -computeDot(a, b),
  hamming: (a, b) => sumPairs(a, b, (x, y) => Number(x !== y)) / a.length,
  jaccard: (a, b) => sumPairs(a, b, (x, y) => x ^ y) / sumPairs(a, b, (x, y) => x | y),
  custom: computeWeightedManhattan,
  diagonalMahalanobis: (a, b, { variances }) =>
    Math.sqrt(sumPairs(a, b, (x, y, col) => (variances[col] ? (x - y) ** 2 / variances[col] : 0))),
  mahalanobis(a, b, { precision }) {
    const difference = a.map((x, col) => x - b[col]);
    return Math.sqrt(sumPairs(difference, precision, (x, row) => x * computeDot(row, difference)));
  },
  haversine(a, b) {
    const [north, east] = [0, 1].map((col) => Math.sin(toRadians(a[col] - b[col]) / 2) ** 2);
    const cosines = Math.cos(toRadians(a[0])) * Math.cos(toRadians(b[0]));
    return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(north + cosines * east));
  },
};

/** Inverts the sample covariance of `rows` by Gauss-Jordan elimination. */
function computePrecision(rows) {
  const cols = rows[0].length;
  const columns = createArray(cols, (col) => {
    const mean = rows.reduce((sum, row) => sum + row[col], 0) / rows.length;
    return rows.map((row) => row[col] - mean);
  });
  let augmented = columns.map((column, row) => [
    ...columns.map((other) => computeDot(column, other) / (rows.length - 1)),
    ...createArray(cols, (col) => Number(col === row)),
  ]);
  for (let pivot = 0; pivot < cols; pivot++) {
    const pivotRow = augmented[pivot].map((value) => value / augmented[pivot][pivot]);
    augmented = augmented.map((row, index) =>
      index === pivot ? pivotRow : row.map((value, col) => value - row[pivot] * pivotRow[col]),
    );
  }
  return augmented.map((row) => row.slice(cols));
}

/** Returns, for each query, the distance to every id. A removed id has undefined. */
export function computeReferenceDistances(metric, { initialRows, rowsById, queries }) {
  const parameters = metric.name === "mahalanobis" ? { precision: computePrecision(initialRows) } : metric;
  // With one array type the loops stay monomorphic, which the wide cases need to be quick.
  const [queryRows, rows] = [queries, rowsById].map((list) => list.map((row) => row && new Float64Array(row)));
  const computeDistance = DISTANCES[metric.name];
  return queryRows.map((query) => rows.map((row) => row && computeDistance(query, row, parameters)));
}

/** Returns the ids that are not removed, ordered by distance and then by id. */
export function sortIdsByDistance(distances) {
  const ids = [...distances.keys()].filter((id) => distances[id] !== undefined);
  return ids.sort((a, b) => distances[a] - distances[b] || a - b);
}

/** Returns the fraction of the true `k` nearest that `index` finds. A row tied with the k-th counts as a true one. */
export function computeRecall(index, queries, referenceDistances, k) {
  let [foundCount, expectedCount] = [0, 0];
  for (const [row, distances] of referenceDistances.entries()) {
    const expectedIds = sortIdsByDistance(distances).slice(0, k);
    const limit = distances[expectedIds.at(-1)] + 1e-12;
    foundCount += new Set(index.search(queries[row], k).ids.filter((id) => distances[id] <= limit)).size;
    expectedCount += expectedIds.length;
  }
  return expectedCount === 0 ? 1 : foundCount / expectedCount;
}
