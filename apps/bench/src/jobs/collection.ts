// Collections beside other vector stores, by cosine distance, one query a call; and collections under a stream of writes.
import { statSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { createRandom, rowOf } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { openCollection } from "@knnkit/store/node";
import { convertMatrix, loadWorkload } from "../data/workloads";
import { withTemporaryDirectory } from "../harness/arrays";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { knnkitFile, knnkitMemory, upsertRecords } from "../stores/knnkit";
import { lanceDb, orama, sqliteVec, vectra } from "../stores/peers";
import type { StoreImplementation, StoreRecord, StoreSearch } from "../stores/store";
import type { Settings } from "./job";

const STORES = { memory: knnkitMemory, file: knnkitFile, lancedb: lanceDb, "sqlite-vec": sqliteVec, orama, vectra };
const GROUP_COUNT = 10;
const FILTER_GROUP = 3;
const BATCH_SIZE = 1000;
const QUERY_COUNT = 500;
const RECALL = 0.95;
const WARM_UP_QUERY_COUNT = 3;
/** A store that is too slow for all the queries gets those that fit in this time. */
const SEARCH_TIME_LIMIT_MS = 1500;
const CHURN_PERIOD_COUNT = 8;
const CHURN_BATCH_SIZE = 100;

interface Problem {
  readonly records: readonly StoreRecord[];
  readonly queries: readonly Float32Array[];
  readonly k: number;
  /** The true neighbor ids of each query: among all records, and in the filter's group. */
  readonly expected: readonly [string[][], string[][]];
}

/** The mean time of a search, and its recall. */
interface SearchTiming {
  readonly ms: number;
  readonly recall: number;
}

async function loadProblem({ workload, queryCount = QUERY_COUNT, rowCount, k = 10 }: Settings): Promise<Problem> {
  const loaded = await loadWorkload(workload, queryCount, rowCount);
  const [points, queries] = [loaded.points, loaded.queries].map((matrix) => convertMatrix(matrix, "float32"));
  const index = new BruteForce(points, { metric: "cosine" });
  const findIds = (filter?: (id: number) => boolean): string[][] =>
    Array.from(index.searchBatch(queries, k, { filter }), ({ ids }) => Array.from(ids, String));
  return {
    records: Array.from({ length: points.rows }, (_, row) => ({
      id: String(row),
      vector: rowOf(points, row) as Float32Array,
      group: row % GROUP_COUNT,
    })),
    queries: Array.from({ length: queries.rows }, (_, row) => rowOf(queries, row) as Float32Array),
    k,
    expected: [findIds(), findIds((id) => id % GROUP_COUNT === FILTER_GROUP)],
  };
}

async function measureMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function timeSearch(
  search: StoreSearch,
  { queries, k, expected }: Problem,
  group?: number,
): Promise<SearchTiming> {
  for (const query of queries.slice(-WARM_UP_QUERY_COUNT)) await search(query, k, group);
  let [count, totalMs, correctCount] = [0, 0, 0];
  for (; count < queries.length && totalMs < SEARCH_TIME_LIMIT_MS; count++) {
    const expectedIds = expected[group === undefined ? 0 : 1][count];
    let ids: string[] = [];
    totalMs += await measureMs(async () => {
      ids = await search(queries[count], k, group);
    });
    correctCount += ids.filter((id) => expectedIds.includes(id)).length;
  }
  return { ms: totalMs / count, recall: correctCount / (k * count) };
}

/** The timing of the first search that reaches the recall, less 0.01 for sampling error, or else of the last. */
async function timeAtRecall(
  searches: StoreSearch[],
  problem: Problem,
  group?: number,
): Promise<SearchTiming | undefined> {
  let timing: SearchTiming | undefined;
  for (const search of searches) {
    timing = await timeSearch(search, problem, group);
    if (timing.recall >= RECALL - 0.01) break;
  }
  return timing;
}

async function timeStore(
  { open, isDurable }: StoreImplementation,
  problem: Problem,
  directory: string,
): Promise<Record<string, number | SearchTiming | undefined>> {
  const { records, queries, k } = problem;
  let store = await open(directory, queries[0].length);
  const upsert = await measureMs(async () => {
    for (let start = 0; start < records.length; start += BATCH_SIZE)
      await store.upsert(records.slice(start, start + BATCH_SIZE));
  });
  let reopen: number | undefined;
  if (isDurable) {
    await store.close();
    reopen = await measureMs(async () => {
      store = await open(directory, queries[0].length);
      await store.search(queries[0], k);
    });
  }
  await store.prepare?.();
  const exact = await timeSearch(store.search, problem);
  const filtered = await timeSearch(store.search, problem, FILTER_GROUP);
  let searches: StoreSearch[] = [];
  const buildMs = await measureMs(async () => {
    searches = (await store.buildApproximateIndex?.(RECALL)) ?? [];
  });
  const approximate = await timeAtRecall(searches, problem);
  const both = await timeAtRecall(searches, problem, FILTER_GROUP);
  await store.close();
  return { upsert, reopen, exact, filtered, index: approximate && buildMs, approximate, "approximate, filtered": both };
}

/** Times bulk upserts, reopening, and searches with and without a filter and an approximate index. */
export async function runCollectionJob(settings: Settings): Promise<Report> {
  const problem = await loadProblem(settings);
  const isOurs = (name: string): boolean => name === "memory" || name === "file";
  const results: Record<string, Awaited<ReturnType<typeof timeStore>>> = {};
  for (const [name, implementation] of Object.entries(STORES)) {
    if (settings.only ? !settings.only.includes(name) : !settings.peers && !isOurs(name)) continue;
    logProgress(name);
    results[name] = await withTemporaryDirectory({}, (directory) => timeStore(implementation, problem, directory));
  }
  const formatCell = (cell: number | SearchTiming | undefined): string =>
    typeof cell === "object" ? `${formatNumber(cell.ms)} (${cell.recall.toFixed(3)})` : formatNumber(cell);
  const entries = Object.entries(results);
  const rows = entries.map(([name, cells]) => [name, ...Object.values(cells).map(formatCell)]);
  const ours = entries.filter(([name]) => isOurs(name));
  return {
    text: `${settings.workload}: times in ms, with recall in parentheses\n${formatTable(["", ...Object.keys(entries[0][1])], rows)}`,
    data: { results },
    timings: ours.map(([name, { exact }]) => [name, (exact as SearchTiming).ms]),
    passed: ours.every(([, { exact, filtered }]) =>
      [exact, filtered].every((cell) => (cell as SearchTiming).recall > 0.999),
    ),
  };
}

/** Replaces, deletes and searches at random in a file, and reports pauses, memory and file size for each period. */
export async function runChurnJob(settings: Settings): Promise<Report> {
  const { records, queries, k } = await loadProblem(settings);
  const random = createRandom();
  const pickRecords = (count: number): StoreRecord[] =>
    Array.from({ length: count }, () => records[random.integer(records.length)]);
  const periods = await withTemporaryDirectory({}, async (directory) => {
    const path = join(directory, "collection.db");
    const recall = settings.only?.includes("approximate") ? RECALL : undefined;
    await using collection = await openCollection(path, { dimensions: queries[0].length, metric: "cosine", recall });
    await upsertRecords(collection, records);
    await collection.optimize();
    const measured = [];
    while (measured.length < CHURN_PERIOD_COUNT) {
      const delays = monitorEventLoopDelay({ resolution: 1 });
      delays.enable();
      // Each period replaces a quarter of the records.
      for (let step = 0; step < records.length / 4 / CHURN_BATCH_SIZE; step++) {
        await upsertRecords(collection, pickRecords(CHURN_BATCH_SIZE));
        await collection.delete(pickRecords(CHURN_BATCH_SIZE / 10).map(({ id }) => id));
        await collection.search(queries[step % queries.length], {
          k,
          where: step % 2 ? { group: FILTER_GROUP } : undefined,
        });
      }
      delays.disable();
      globalThis.gc?.();
      measured.push({
        maxPauseMs: delays.max / 1e6,
        memoryBytes: process.memoryUsage.rss(),
        fileBytes: statSync(path).size,
      });
    }
    return measured;
  });
  const rows = periods.map(({ maxPauseMs, memoryBytes, fileBytes }, i) => [
    String(i + 1),
    formatNumber(maxPauseMs),
    formatMegabytes(memoryBytes),
    formatMegabytes(fileBytes),
  ]);
  return {
    text: formatTable(["period", "longest pause ms", "resident MB", "file MB"], rows),
    data: { periods },
    timings: [["longest pause", Math.max(...periods.map(({ maxPauseMs }) => maxPauseMs))]],
    passed: true,
  };
}
