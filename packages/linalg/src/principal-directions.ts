// Subspace iteration: multiply random directions by the scatter matrix XᵀX of the centered points, orthonormalize them,
// and repeat. Each iteration moves the first i directions closer to the i leading eigenvectors.
import {
  checkInteger,
  checkOptions,
  createMatrix,
  createRandom,
  type Matrix,
  type Points,
  sliceRows,
} from "@knnkit/core";
import { computeColumnMeans, validateNonEmpty } from "./moments";
import { computeRowProducts, type Operand } from "./product";
import { computeUnitScale } from "./scaling";
import { withWorkspace } from "./workspace";

/** A row that keeps at most this fraction of its length is in the span of the earlier rows, apart from rounding. */
const DEPENDENT_LENGTH_RATIO = 1e-13;

/** A row that keeps this fraction of its length in one projection is orthogonal to float64's precision. */
const FINAL_LENGTH_RATIO = 0.5;

/** The same fraction for the few digits that the next iteration needs. */
const INTERMEDIATE_LENGTH_RATIO = 1e-5;

/** The options of `principalDirections`. */
export interface PrincipalDirectionsOptions {
  /** The iteration count; more bring the rows closer to the eigenvectors of the covariance. Default: 3. */
  readonly iterations?: number;
  /** Seeds the starting directions. */
  readonly seed?: number;
}

/**
 * Returns at most `count` orthonormal rows that capture nearly the maximum variance of the points, in approximately
 * descending order of variance. There are fewer if the points span fewer dimensions.
 */
export function principalDirections(
  points: Points,
  count: number,
  options: PrincipalDirectionsOptions = {},
): Matrix<Float64Array> {
  checkOptions("principalDirections", options, ["iterations", "seed"]);
  const { iterations = 3, seed } = options;
  checkInteger("count", count, 0);
  checkInteger("iterations", iterations, 1);
  const random = createRandom(seed);
  const matrix = validateNonEmpty(points);
  const { rows, cols } = matrix;
  let directions = createMatrix(Math.min(count, cols, rows - 1), cols);
  // Uniform, since normal numbers take a logarithm, whose bits differ between engines.
  for (let index = 0; index < directions.data.length; index++) directions.data[index] = random.uniform() - 0.5;

  const center = computeColumnMeans(matrix);
  const centered: Operand = { ...matrix, center, scale: computeUnitScale(computeMaxDeviation(matrix, center)) };
  const columns: Operand = { ...centered, transposed: true };
  // Forming XᵀX first saves multiplications unless the dimension is very high or the directions are few.
  const productCount = iterations * directions.rows;
  const scatter =
    cols * (rows / 2 + productCount) < 2 * rows * productCount ? computeRowProducts(columns, columns) : undefined;
  for (let iteration = 1; iteration <= iterations; iteration++) {
    const multiplied = scatter
      ? computeRowProducts(directions, scatter)
      : computeRowProducts(computeRowProducts(directions, centered), columns);
    directions = orthonormalize(multiplied, iteration === iterations ? FINAL_LENGTH_RATIO : INTERMEDIATE_LENGTH_RATIO);
  }
  return directions;
}

function computeMaxDeviation({ data, cols }: Matrix, center: Float64Array): number {
  let maximum = 0;
  for (let index = 0; index < data.length; index += cols) {
    for (let j = 0; j < cols; j++) {
      const deviation = Math.abs(data[index + j] - center[j]);
      if (deviation > maximum) maximum = deviation;
    }
  }
  return maximum;
}

/**
 * Gram–Schmidt, in place. The remainder of a row that loses most of its length is partly rounding error, which need not
 * be orthogonal, so it is projected again until it keeps `minLengthRatio` of its length or proves dependent.
 */
function orthonormalize(matrix: Matrix<Float64Array>, minLengthRatio: number): Matrix<Float64Array> {
  const { data, rows, cols } = matrix;
  return withWorkspace(data.length, (workspace, { computeDot, addScaled }) => {
    let end = 0;
    for (let i = 0; i < rows; i++) {
      workspace.set(data.subarray(i * cols, (i + 1) * cols), end);
      let length = Math.sqrt(computeDot(end, end, cols));
      const minLength = DEPENDENT_LENGTH_RATIO * length;
      for (let previousLength = Infinity; length > minLength && length < minLengthRatio * previousLength; ) {
        for (let earlier = 0; earlier < end; earlier += cols)
          addScaled(end, earlier, cols, -computeDot(end, earlier, cols));
        previousLength = length;
        length = Math.sqrt(computeDot(end, end, cols));
      }
      if (length <= minLength) continue;
      for (let j = 0; j < cols; j++) workspace[end++] /= length;
    }
    data.set(workspace.subarray(0, end));
    return sliceRows(matrix, 0, end / cols);
  });
}
