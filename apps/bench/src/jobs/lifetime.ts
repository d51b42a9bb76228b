// Saving, loading and incremental adds. No peer runs: the references are a byte copy and a tree built in one call.
import { type Matrix, rowOf, sliceRows } from "@knnkit/core";
import { createIndex, Hnsw, KdTree, loadIndex, type NeighborIndex } from "@knnkit/indexes";
import type { MetricOption } from "@knnkit/metrics";
import { loadWorkload } from "../data/workloads";
import { measureMinTime } from "../harness/min-time";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import type { Settings } from "./job";

const DEFAULT_ADD_COUNT = 100_000;

function haveSameResults(first: NeighborIndex, second: NeighborIndex, queries: Matrix, k: number): boolean {
  const [firstIds, secondIds] = [first, second].map((index) => index.searchBatch(sliceRows(queries, 0, 200), k).ids);
  return firstIds.join() === secondIds.join();
}

/** Builds, saves and loads the exact index or, with `--only Hnsw`, that one. */
export async function runSavingJob({ workload, only, maxRunCount, k = 10, ...settings }: Settings): Promise<Report> {
  const { points, queries, metric } = await loadWorkload(workload, undefined, settings.rowCount);
  const options = { metric: (settings.metric ?? metric) as MetricOption };
  const isHnsw = only?.some((name) => /hnsw/i.test(name));
  logProgress("build");
  const built = await measureMinTime(1, () =>
    (isHnsw ? new Hnsw(points, options) : createIndex(points, options)).prepare({ k }),
  );
  const saved = await measureMinTime(maxRunCount, () => built.result.toBytes());
  const copied = await measureMinTime(maxRunCount, () => saved.result.slice());
  const loaded = await measureMinTime(maxRunCount, () => loadIndex(saved.result));
  const passed = haveSameResults(built.result, loaded.result, queries, k);
  const data = {
    bytes: saved.result.length,
    buildMs: built.ms,
    saveMs: saved.ms,
    copyMs: copied.ms,
    loadMs: loaded.ms,
  };
  const header = ["index", "MB", "build ms", "save ms", "copy ms", "load ms", "load ÷ copy", "build ÷ load", "results"];
  const times = [built.ms, saved.ms, copied.ms, loaded.ms, loaded.ms / copied.ms, built.ms / loaded.ms];
  const row = [
    built.result.kind,
    formatMegabytes(data.bytes),
    ...times.map(formatNumber),
    passed ? "equal" : "INCORRECT",
  ];
  const timings = Object.entries({ build: built.ms, save: saved.ms, load: loaded.ms });
  return {
    text: `${workload}: ${formatNumber(points.rows)} × ${points.cols}\n${formatTable(header, [row])}`,
    data,
    timings,
    passed,
  };
}

/** Grows a k-d tree from empty, with a search after each add, to a tenth of the rows and to all rows. */
export async function runUpdatesJob(settings: Settings): Promise<Report> {
  const { workload, rowCount = DEFAULT_ADD_COUNT, maxRunCount, k = 10 } = settings;
  const metric = settings.metric as MetricOption;
  const { points, queries } = await loadWorkload(workload);
  const maxAddCount = Math.min(rowCount, points.rows);
  const results = await Array.fromAsync([Math.ceil(maxAddCount / 10), maxAddCount], async (addCount) => {
    logProgress(`${addCount} adds`);
    const searchQuery = (index: NeighborIndex, i: number): unknown => index.search(rowOf(queries, i % queries.rows), k);
    const toMicrosecondsPerAdd = (ms: number): number => (1000 * ms) / addCount;
    const incremental = await measureMinTime(maxRunCount, () => {
      const tree = new KdTree([], { metric });
      let searchMs = 0;
      for (let i = 0; i < addCount; i++) {
        tree.add(sliceRows(points, i, i + 1));
        const start = performance.now();
        searchQuery(tree, i);
        searchMs += performance.now() - start;
      }
      return { tree, searchMs };
    });
    const bulkTree = new KdTree(sliceRows(points, 0, addCount), { metric });
    const [incrementalTreeUs, bulkTreeUs] = await Array.fromAsync(
      [incremental.result.tree, bulkTree],
      async (index) => {
        const { ms } = await measureMinTime(maxRunCount, () => {
          for (let i = 0; i < addCount; i++) searchQuery(index, i);
        });
        return toMicrosecondsPerAdd(ms);
      },
    );
    const passed = haveSameResults(incremental.result.tree, bulkTree, queries, k);
    return {
      addCount,
      addAndSearchUs: toMicrosecondsPerAdd(incremental.ms),
      interleavedSearchUs: toMicrosecondsPerAdd(incremental.result.searchMs),
      incrementalTreeUs,
      bulkTreeUs,
      passed,
    };
  });
  const header = [
    "adds",
    "add + search µs",
    "interleaved search µs",
    "final search µs",
    "bulk-built search µs",
    "final ÷ bulk-built",
    "results",
  ];
  const tableRows = results.map(
    ({ addCount, addAndSearchUs, interleavedSearchUs, incrementalTreeUs, bulkTreeUs, passed }) => [
      ...[
        addCount,
        addAndSearchUs,
        interleavedSearchUs,
        incrementalTreeUs,
        bulkTreeUs,
        incrementalTreeUs / bulkTreeUs,
      ].map(formatNumber),
      passed ? "equal" : "INCORRECT",
    ],
  );
  const text = `${workload}: single adds to a KdTree, k = ${k}\n${formatTable(header, tableRows)}`;
  const timings = results.map(
    ({ addCount, addAndSearchUs }) => [`${addCount} adds and searches`, (addCount * addAndSearchUs) / 1000] as const,
  );
  return { text, data: { results }, timings, passed: results.every(({ passed }) => passed) };
}
