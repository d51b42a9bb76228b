// Shrunken centroids and their discriminant (Tibshirani, Hastie, Narasimhan and Chu, 2002), in scikit-learn's form.
import { checkChoice, checkNumber, isSparse, type Matrix } from "@knnkit/core";
import { computeQuantiles, createRangeError, createValueError, sumUnordered } from "@knnkit/core/internal";
import type { ValidatedRows } from "../neighbors/rows";

/** A deviation up to this fraction of a column's largest centroid is rounding error, and counts as 0. */
const RELATIVE_TOLERANCE = 1e-12;

/** The probability of each class before a point is seen: equal, the class frequencies, or a weight for each of `classes`. */
export type Priors = "uniform" | "empirical" | readonly number[];

/** The centroids of the classes in ascending order, and the spread of their rows. */
export interface ClassStatistics {
  readonly centroids: Matrix<Float64Array>;
  readonly classSizes: Float64Array;
  /** For each column, the sum of the squared deviations of the rows from their centroids. */
  readonly squaredDeviations: Float64Array;
}

/** Validates `priors`, and returns a copy. */
export function validatePriors(priors: Priors): Priors {
  if (typeof priors === "string") return checkChoice("priors", priors, ["uniform", "empirical"]);
  if (!Array.isArray(priors)) throw createValueError("priors", '"uniform", "empirical" or an array of numbers', priors);
  const weights = priors.map((weight, row) => checkNumber({ parameter: "priors", row }, weight, 0));
  if (weights.some((weight) => weight > 0)) return Object.freeze(weights);
  throw createValueError("priors", "an array with a weight above 0", priors, "object");
}

/** Throws unless `priors` suit `classCount` classes. */
export function checkPriorCount(priors: Priors | undefined, classCount: number): void {
  if (typeof priors !== "object" || priors.length === classCount) return;
  const message = `priors must have ${classCount} entries, one for each class; got ${priors.length}`;
  throw createRangeError("length-mismatch", message, { parameter: "priors" });
}

/** Each class's prior, divided by the largest. */
export function computeRelativePriors(priors: Priors, classSizes: Float64Array): Float64Array {
  const weights =
    priors === "uniform" ? classSizes.map(() => 1) : priors === "empirical" ? classSizes : Float64Array.from(priors);
  const maxWeight = weights.reduce((a, b) => Math.max(a, b));
  return weights.map((weight) => weight / maxWeight);
}

/** The `squaredDeviations` of `rows`, summed in `order`. `centroids` has the centroid of each class code. */
export function sumSquaredDeviations(
  rows: ValidatedRows,
  codes: Uint32Array,
  centroids: readonly { readonly values: Float64Array; readonly size: number }[],
  order: Uint32Array,
): Float64Array {
  const { cols } = rows;
  const sums = new Float64Array(cols);
  if (!isSparse(rows)) {
    const { data } = rows;
    for (const row of order) {
      const { values } = centroids[codes[row]];
      for (let j = 0; j < cols; j++) sums[j] += (data[row * cols + j] - values[j]) ** 2;
    }
    return sums;
  }
  const storedCounts = centroids.map(() => new Uint32Array(cols));
  for (const row of order) {
    for (let i = rows.offsets[row]; i < rows.offsets[row + 1]; i++) {
      const j = rows.indices[i];
      sums[j] += (rows.values[i] - centroids[codes[row]].values[j]) ** 2;
      storedCounts[codes[row]][j]++;
    }
  }
  centroids.forEach(({ values, size }, code) => {
    for (let j = 0; j < cols; j++) sums[j] += (size - storedCounts[code][j]) * values[j] ** 2;
  });
  return sums;
}

/** The pooled standard deviation of each column within the classes. It is 0 if every class has one row. */
export function computePooledDeviations({ centroids, classSizes, squaredDeviations }: ClassStatistics): Float64Array {
  const { data, rows, cols } = centroids;
  const degreesOfFreedom = Math.max(sumUnordered(classSizes) - rows, 1);
  return squaredDeviations.map((sum, j) => {
    const deviation = Math.sqrt(sum / degreesOfFreedom);
    for (let i = j; i < data.length; i += cols) if (deviation <= RELATIVE_TOLERANCE * Math.abs(data[i])) return 0;
    return deviation;
  });
}

/** Moves each coordinate of each centroid toward the overall mean by `shrinkage` standard errors, or onto it. */
export function shrinkCentroids(statistics: ClassStatistics, shrinkage: number): Matrix<Float64Array> {
  const { centroids, classSizes } = statistics;
  const { data, cols } = centroids;
  const rowCount = sumUnordered(classSizes);
  const deviations = computePooledDeviations(statistics);
  // The median keeps a column with a tiny deviation from surviving by chance.
  const [medianDeviation] = computeQuantiles(deviations.slice(), [0.5]);
  const mean = new Float64Array(cols);
  for (let i = 0; i < data.length; i++) mean[i % cols] += (data[i] * classSizes[Math.floor(i / cols)]) / rowCount;
  const shrunken = data.map((value, i) => {
    const j = i % cols;
    const standardError =
      Math.sqrt(1 / classSizes[Math.floor(i / cols)] - 1 / rowCount) * (deviations[j] + medianDeviation);
    return mean[j] + Math.sign(value - mean[j]) * Math.max(Math.abs(value - mean[j]) - shrinkage * standardError, 0);
  });
  return { ...centroids, data: shrunken };
}

/** A copy of `rows`, with each column divided by its deviation unless that is 0. */
export function standardizeRows<Rows extends ValidatedRows>(rows: Rows, deviations: Float64Array): Rows {
  if (isSparse(rows))
    return { ...rows, values: rows.values.map((value, i) => value / (deviations[rows.indices[i]] || 1)) };
  const { cols } = rows;
  const data = new Float64Array((rows as Matrix).data);
  for (let i = 0; i < data.length; ) for (let j = 0; j < cols; j++, i++) data[i] /= deviations[j] || 1;
  return { ...rows, data };
}
