// Column means and standard deviations whose bits do not depend on the row order. Models decide ties by exact equality of
// distances, so a last-bit difference in a scale would change predictions on discrete data.
import type { Matrix } from "@knnkit/core";
import { computeColumnRanges, MAX_EXTENDED_PRECISION_VALUE_COUNT, sumColumnMoments } from "./column-kernels";

/** A second pass is needed if the mean square exceeds the variance by this factor: cancellation has cost 8 bits. */
const MAX_CANCELLATION = 256;

/**
 * Computes each column's mean, its standard deviation (divisor n), and a power of 2 that scales its range to less than
 * 1. If the range overflows, the deviation is Infinity and the scale 0.
 */
export function computeColumnMoments(matrix: Matrix): Record<"mean" | "deviation" | "scale", Float64Array> {
  const { min, max } = computeColumnRanges(matrix);
  const scale = max.map((value, j) => 2 ** -Math.max(-1000, Math.floor(Math.log2(value - min[j])) + 1));
  let mean = max.map((value, j) => Math.min(value, Math.max(min[j], 0)));
  for (let pass = 1; ; pass++) {
    const { sums, squareSums } = sumColumnMoments(matrix, { center: mean, scale });
    const centeredSums = squareSums.map((sum, j) => Math.max(0, sum - sums[j] * (sums[j] / matrix.rows)));
    mean = mean.map((center, j) => center + sums[j] / matrix.rows / scale[j]);
    const isAccurate = centeredSums.every((sum, j) => sum * MAX_CANCELLATION >= squareSums[j]);
    if (pass === 2 || (isAccurate && matrix.data.length > MAX_EXTENDED_PRECISION_VALUE_COUNT)) {
      const deviation = centeredSums.map((sum, j) =>
        scale[j] > 0 ? Math.sqrt(sum / matrix.rows) / scale[j] : Infinity,
      );
      return { mean, deviation, scale };
    }
  }
}
