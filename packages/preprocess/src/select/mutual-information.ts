// Mutual information between one column and the labels, in nats.
//
// For dense columns it is estimated from the distance to each row's k-th neighbor: against classes by Ross (2014), and
// against a numeric target by Kraskov, Stögbauer and Grassberger (2004). Both assume that no two values are equal, so
// seeded noise far below the column's spread breaks ties; it is drawn in canonical row order. Sparse columns are discrete.
import { createRandom, type Matrix, type Random, type SparseMatrix, takeRows } from "@knnkit/core";
import { findPartitionPoint } from "@knnkit/core/internal";
import { createIndex } from "@knnkit/indexes";
import { meanAndVariance } from "@knnkit/linalg";
import { forEachColumn } from "../columns";
import { sampleLabeledRows } from "../row-order";
import type { Targets } from "../targets";

const JITTER_AMPLITUDE = 1e-10;
const EULER_GAMMA = 0.5772156649015329;

/** Estimates each dense column's mutual information with the targets, from `k` neighbors. */
export function estimateInformation(input: Matrix, inputTargets: Targets, k: number, seed: number): Float64Array {
  const random = createRandom(seed);
  const compareTargets = (a: number, b: number): number => inputTargets.values[a] - inputTargets.values[b];
  const sampledRows = sampleLabeledRows(input, compareTargets, input.rows, random);
  const points = takeRows(input, sampledRows);
  const targets = Float64Array.from(sampledRows, (row) => inputTargets.values[row]);
  const classSizes = inputTargets.classes.map(() => 0);
  if (classSizes.length > 0) for (const classIndex of targets) classSizes[classIndex]++;
  const digamma = new Float64Array(points.rows + 2).fill(-EULER_GAMMA);
  for (let n = 1; n <= points.rows; n++) digamma[n + 1] = digamma[n] + 1 / n;
  const scores = new Float64Array(points.cols);
  const numericTargets = classSizes.length === 0 ? addJitter(targets, random) : undefined;
  if (numericTargets === null) return scores;
  forEachColumn(points, (values, j) => {
    const column = addJitter(values, random);
    if (!column) return;
    scores[j] = Math.max(
      0,
      numericTargets
        ? estimateForRegression(column, numericTargets, k, digamma)
        : estimateForClassification(column, targets, classSizes, k, digamma),
    );
  });
  return scores;
}

/** Standardizes `values` and adds noise that breaks their ties. Returns null if they are all equal. */
function addJitter(values: Float64Array, random: Random): Float64Array | null {
  const { mean, variance } = meanAndVariance({ data: values, rows: values.length, cols: 1 });
  const deviation = Math.sqrt(variance[0]);
  return deviation > 0
    ? values.map((value) => (value - mean[0]) / deviation + JITTER_AMPLITUDE * (random.uniform() - 0.5))
    : null;
}

/** Counts the sorted values whose distance from `value` is below `radius`, including `value` itself. */
function countWithinRadius(sorted: Float64Array, value: number, radius: number): number {
  // Differences are compared, as the radius is one: value ± radius may round to either side of the k-th neighbor.
  const inside =
    findPartitionPoint(sorted, (other) => other - value < radius) -
    findPartitionPoint(sorted, (other) => value - other >= radius);
  return Math.max(1, inside);
}

function estimateForClassification(
  column: Float64Array,
  classIndices: Float64Array,
  classSizes: readonly number[],
  k: number,
  digamma: Float64Array,
): number {
  const valuesByClass = classSizes.map((): number[] => []);
  for (let row = 0; row < column.length; row++) valuesByClass[classIndices[row]].push(column[row]);
  // A class of one row has no neighbor, and is left out.
  const sortedValues = column.filter((_, row) => classSizes[classIndices[row]] > 1).sort();
  let sum = 0;
  for (const unsortedValues of valuesByClass.filter(({ length }) => length > 1)) {
    const classValues = new Float64Array(unsortedValues).sort();
    const rank = Math.min(k, classValues.length - 1);
    for (let i = 0; i < classValues.length; i++) {
      let radius = Infinity;
      for (let first = Math.max(0, i - rank); first <= i && first + rank < classValues.length; first++) {
        radius = Math.min(
          radius,
          Math.max(classValues[i] - classValues[first], classValues[first + rank] - classValues[i]),
        );
      }
      sum +=
        digamma[rank] - digamma[classValues.length] - digamma[countWithinRadius(sortedValues, classValues[i], radius)];
    }
  }
  return sortedValues.length > 0 ? digamma[sortedValues.length] + sum / sortedValues.length : 0;
}

function estimateForRegression(column: Float64Array, targets: Float64Array, k: number, digamma: Float64Array): number {
  const rows = column.length;
  const rank = Math.min(k, rows - 1);
  const data = new Float64Array(2 * rows).map((_, index) => (index % 2 ? targets : column)[index >> 1]);
  const { distances } = createIndex({ data, rows, cols: 2 }, { metric: "chebyshev" }).neighborGraph(rank);
  let sum = 0;
  for (const values of [column, targets]) {
    const sorted = values.slice().sort();
    for (let row = 0; row < rows; row++)
      sum += digamma[countWithinRadius(sorted, values[row], distances[(row + 1) * rank - 1])];
  }
  return digamma[rows] + digamma[rank] - sum / rows;
}

/** Computes the mutual information of each row of `columns` with the classes, where each distinct value is a category. */
export function tabulateInformation(columns: SparseMatrix, { values: classes, classSizes }: Targets): Float64Array {
  const { values, indices, offsets, cols: rowCount } = columns;
  return new Float64Array(columns.rows).map((_, j) => {
    const zeroCounts = [...classSizes];
    const countsByValue = new Map([[0, zeroCounts]]);
    for (let index = offsets[j]; index < offsets[j + 1]; index++) {
      const counts = countsByValue.get(values[index]) ?? classSizes.map(() => 0);
      countsByValue.set(values[index], counts);
      counts[classes[indices[index]]]++;
      zeroCounts[classes[indices[index]]]--;
    }
    let sum = 0;
    for (const counts of countsByValue.values()) {
      const size = counts.reduce((a, b) => a + b);
      counts.forEach((count, code) => {
        if (count > 0) sum += count * Math.log((count * rowCount) / (size * classSizes[code]));
      });
    }
    return Math.max(0, sum / rowCount);
  });
}
