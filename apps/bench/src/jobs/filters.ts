// Searches among a random subset of the ids. The references are a `filter` callback on the same index, and a
// `BruteForce` that holds only those points, whose build is not timed.
import { createRandom, type Matrix, rowOf, takeRows } from "@knnkit/core";
import * as indexes from "@knnkit/indexes";
import type { MetricOption } from "@knnkit/metrics";
import { selectIndexClasses } from "../adapters/index-classes";
import { loadWorkload } from "../data/workloads";
import { measureMinTime } from "../harness/min-time";
import { formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import type { Settings } from "./job";

const SELECTIVITIES = [0.5, 0.1, 0.01, 0.001];
const DEFAULT_QUERY_COUNT = 500;
/** The default request of the approximate indexes, less the error of a sample of that many queries. */
const MIN_APPROXIMATE_RECALL = 0.93;

function searchQueries(
  index: indexes.NeighborIndex,
  queries: Matrix,
  { k = 10, mode }: Settings,
  options?: indexes.SearchOptions,
): indexes.Neighbors[] | indexes.NeighborBatch {
  if (mode !== "one") return index.searchBatch(queries, k, options);
  return Array.from({ length: queries.rows }, (_, row) => index.search(rowOf(queries, row), k, options));
}

/** The fraction of the true neighbors' distances that `actual` reaches. */
function computeRecall(actual: Iterable<indexes.Neighbors>, expected: readonly indexes.Neighbors[]): number {
  const hitCounts = Array.from(actual, ({ distances }, query) => {
    const kthDistance = expected[query].distances.at(-1) as number;
    return distances.filter((distance) => distance <= kthDistance).length;
  });
  return hitCounts.reduce((sum, count) => sum + count) / expected.reduce((sum, { ids }) => sum + ids.length, 0);
}

/** Times `include` on each index of `--only`, for a batch or, with `--mode one`, for one call a query. */
export async function runFiltersJob(settings: Settings): Promise<Report> {
  const { workload, queryCount = DEFAULT_QUERY_COUNT, maxRunCount, k = 10 } = settings;
  const { points, queries, metric } = await loadWorkload(workload, queryCount, settings.rowCount);
  const options = { metric: (settings.metric ?? metric) as MetricOption };
  const measureSearch = (index: indexes.NeighborIndex, searchOptions?: indexes.SearchOptions, runCount = maxRunCount) =>
    measureMinTime(runCount, () => searchQueries(index, queries, settings, searchOptions));
  const results = [];
  for (const [name, IndexClass] of selectIndexClasses(settings.only)) {
    const index = new IndexClass(points, options).prepare({ k });
    for (const selectivity of SELECTIVITIES) {
      logProgress(`${name} at ${selectivity}`);
      const ids = createRandom(1).sample(points.rows, Math.ceil(selectivity * points.rows));
      const isAllowed = new Uint8Array(points.rows);
      for (const id of ids) isAllowed[id] = 1;
      const scan = await measureSearch(new indexes.BruteForce(takeRows(points, ids), options).prepare({ k }));
      // A baseline build may lack `include`.
      const include = indexes.IdSet && new indexes.IdSet(ids);
      const first = include && (await measureSearch(index, { include }, 1));
      const included = include && (await measureSearch(index, { include }));
      const callback = await measureSearch(index, { filter: (id) => isAllowed[id] === 1 });
      const recall = computeRecall((included ?? callback).result, [...scan.result]);
      const passed = recall >= ("recall" in index ? MIN_APPROXIMATE_RECALL : 1);
      results.push({
        name,
        selectivity,
        firstMs: first?.ms,
        includeMs: included?.ms,
        scanMs: scan.ms,
        callbackMs: callback.ms,
        recall,
        passed,
      });
    }
  }
  const tableRows = results.map(({ name, selectivity, firstMs, includeMs, scanMs, callbackMs, recall }) => [
    name,
    `${100 * selectivity}%`,
    ...[firstMs, includeMs, scanMs, callbackMs].map((ms) => formatNumber(ms && (1000 * ms) / queries.rows)),
    formatNumber(includeMs && includeMs / Math.min(scanMs, callbackMs)),
    recall.toFixed(3),
  ]);
  const header = [
    "index",
    "allowed",
    "first run µs",
    "include µs",
    "subset scan µs",
    "callback µs",
    "include ÷ best",
    "recall",
  ];
  return {
    text: `${workload}: ${formatNumber(points.rows)} × ${points.cols}, k = ${k}\n${formatTable(header, tableRows)}`,
    data: { results },
    timings: results.map(({ name, selectivity, callbackMs }) => [
      `${name} with a callback at ${selectivity}`,
      callbackMs,
    ]),
    passed: results.every(({ passed }) => passed),
  };
}
