import type { Points } from "@knnkit/core";
import { checkNoOptions, createRangeError, createTypeError, formatValue } from "@knnkit/core/internal";
import type { ApproximateIndex } from "../approximate-index";
import { countHits } from "./recall-estimate";

/**
 * Returns the fraction of the queries' true `k` nearest points that `index.searchBatch` finds. A point that ties with the
 * k-th nearest is a hit. It takes an exact search for each query.
 */
export function measureRecall(index: ApproximateIndex, queries: Points, k: number): number;
export function measureRecall(
  index: ApproximateIndex,
  queries: Points,
  k: number,
  ...extraArguments: unknown[]
): number {
  checkNoOptions("measureRecall", extraArguments);
  if (typeof index?.searchExactly !== "function") {
    const actual = index?.kind ? `a ${index.kind}` : formatValue(index);
    throw createTypeError("invalid-type", `index must be an approximate index, such as an Hnsw; got ${actual}`, {
      parameter: "index",
    });
  }
  const results = index.searchBatch(queries, k);
  const exactResults = index.searchExactly(queries, k);
  if (exactResults.ids.length === 0) {
    throw createRangeError("empty-input", "measureRecall needs at least one query and one point");
  }
  let hitCount = 0;
  for (let query = 0; query < results.length; query++) {
    hitCount += countHits(results.at(query).distances, exactResults.distances[exactResults.offsets[query + 1] - 1]);
  }
  return hitCount / exactResults.ids.length;
}
