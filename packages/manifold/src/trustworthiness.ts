import { checkInteger, checkOptions, type Points, rowOf, sliceRows, toMatrix } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { createIndex } from "@knnkit/indexes";
import { type MetricOption, pairwise } from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";

/** The number of rows whose distances to all rows are in memory at a time. */
const BLOCK_ROW_COUNT = 64;

/** The options of `trustworthiness`. */
export interface TrustworthinessOptions {
  /** The number of neighbors. Default: 5. */
  readonly k?: number;
  /** The distance between the points. In the map it is Euclidean. Default: "euclidean". */
  readonly metric?: MetricOption;
}

/**
 * Scores whether each point's k nearest neighbors in `map` are also near in `points`: 1 if all are, and about 0.5 for a
 * random map (Venna and Kaski, 2001). It computes the distance of every pair of points.
 */
export function trustworthiness(points: Points, map: Points, options: TrustworthinessOptions = {}): number {
  checkOptions("trustworthiness", options, ["k", "metric"]);
  const matrix = toMatrix(points);
  const embedded = toMatrix(map, { name: "map" });
  const { rows } = matrix;
  if (embedded.rows !== rows)
    throw createRangeError("length-mismatch", `map must have ${rows} rows, as points has; got ${embedded.rows}`, {
      parameter: "map",
    });
  const k = checkInteger("k", options.k ?? 5, 1, Math.ceil(rows / 2) - 1, "under half the rows");
  const metric = resolveMetric(options.metric, matrix);
  const { ids } = createIndex(embedded).neighborGraph(k);
  let rankPenalty = 0;
  for (let firstRow = 0; firstRow < rows; firstRow += BLOCK_ROW_COUNT) {
    const block = pairwise(sliceRows(matrix, firstRow, firstRow + BLOCK_ROW_COUNT), matrix, { metric });
    for (let row = firstRow; row < firstRow + block.rows; row++) {
      const distances = rowOf(block, row - firstRow);
      distances[row] = Infinity;
      for (const id of ids.subarray(row * k, (row + 1) * k)) rankPenalty += Math.max(0, computeRank(distances, id) - k);
    }
  }
  return 1 - (2 * rankPenalty) / (rows * k * (2 * rows - 3 * k - 1));
}

/** Returns the one-based rank of `distances[id]`, with ties broken by id. */
function computeRank(distances: ArrayLike<number>, id: number): number {
  const distance = distances[id];
  let rank = 1;
  for (let other = 0; other < id; other++) rank += Number(distances[other] <= distance);
  for (let other = id + 1; other < distances.length; other++) rank += Number(distances[other] < distance);
  return rank;
}
