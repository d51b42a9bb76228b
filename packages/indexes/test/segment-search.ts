// Helpers for tests that search a segment directly.
import { toRows } from "@knnkit/core";
import { SearchParameters } from "@knnkit/indexes/internal";

/** Creates search parameters with these properties. */
export function createParameters(properties) {
  return Object.assign(new SearchParameters(), properties);
}

/** Calls `search` with a result handler, and returns the `[id, distance]` pairs of each query. */
export function collectResults(search) {
  const results = [];
  search({
    writeResult(query, { ids, distances, count }) {
      results[query] = Array.from({ length: count }, (_, i) => [ids[i], distances[i]]);
    },
    reportProgress() {},
  });
  return results;
}

/** The expected `[id, distance]` pairs of one query, from the metric's own function. */
export function scanExactly(points, metric, query, { k = Infinity, radius = Infinity, filter = () => true }) {
  return toRows(points)
    .map((row, id) => [id, metric(query, row)])
    .filter(([id, distance]) => distance <= radius && filter(id))
    .sort((a, b) => a[1] - b[1] || a[0] - b[0])
    .slice(0, k);
}
