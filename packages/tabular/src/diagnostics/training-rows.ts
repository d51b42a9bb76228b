// What a model keeps in order to tell whether a new row is one of its training rows, or is far from all of them.
import { createRandom } from "@knnkit/core";
import { hashRow } from "@knnkit/core/internal";
import { inlineExecutor } from "@knnkit/indexes/internal";
import { takeItems } from "../arrays";
import type { ExecutionOptions } from "../options";
import type { TablePredictor } from "../prediction/table-predictor";
import type { FeatureRow } from "../schema/features";

/** The out-of-distribution threshold is `factor` times this quantile of the distances between nearest training rows. */
const OUT_OF_DISTRIBUTION = { sampleSize: 2000, quantile: 0.999, factor: 2 };

/** Computes the nearest-neighbor distance above which a row is far from all of `trainingRows`, the fitted rows. */
export async function computeOutOfDistributionThreshold(
  predictor: TablePredictor,
  trainingRows: readonly FeatureRow[],
  { pool = inlineExecutor, signal }: ExecutionOptions,
): Promise<number> {
  const { sampleSize, quantile, factor } = OUT_OF_DISTRIBUTION;
  const sample = predictor.encodeRows(takeItems(trainingRows, createRandom().sample(trainingRows.length, sampleSize)));
  // The nearest point to a training row is its own.
  const neighbors = await pool.searchBatch(predictor.index, sample, 2, { signal });
  const nearestDistances = Float64Array.from(neighbors, ({ distances }) => distances[distances.length - 1]).sort();
  return factor * nearestDistances[Math.floor(quantile * nearestDistances.length)];
}

/** Returns the hashes of `rows`, ascending. A distance of 0 cannot identify them: ranks saturate, and weights may be 0. */
export function hashTrainingRows(rows: readonly FeatureRow[]): Float64Array {
  return Float64Array.from(rows, (_, row) => hashRow(rows, row)).sort();
}

/** Counts the `rows` whose hash is among the ascending `hashes`. */
export function countTrainingRows(rows: readonly FeatureRow[], hashes: Float64Array): number {
  return rows.reduce((count, _, row) => {
    const hash = hashRow(rows, row);
    let [low, high] = [0, hashes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (hashes[middle] < hash) low = middle + 1;
      else high = middle;
    }
    return count + Number(hashes[low] === hash);
  }, 0);
}
