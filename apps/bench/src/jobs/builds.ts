// Builds and batch searches on worker threads, beside the same work on the calling thread. No peer runs.
import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { WorkerPool } from "@knnkit/indexes/parallel";
import type { MetricOption } from "@knnkit/metrics";
import { selectIndexClasses } from "../adapters/index-classes";
import { loadWorkload } from "../data/workloads";
import { measureMinTime } from "../harness/min-time";
import { formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import type { Settings } from "./job";

const WORKER_COUNTS = [...new Set([2, availableParallelism()])];

/** The time of some work on `workerCount` workers, or on the calling thread for 0. */
interface ThreadTiming {
  readonly index: string;
  readonly workerCount: number;
  readonly ms: number;
  /** The longest delay of the event loop. */
  readonly pauseMs: number;
  /** Identifies the result. */
  readonly hash: string;
}

/** Times `work` on the calling thread, and then on a pool of each size. */
function measureThreadCounts<Result>(
  index: string,
  runCount: number,
  work: (pool: WorkerPool | undefined) => Result | Promise<Result>,
  getBytes: (result: Result) => NodeJS.ArrayBufferView,
): Promise<ThreadTiming[]> {
  return Array.fromAsync([0, ...WORKER_COUNTS], async (workerCount) => {
    logProgress(`${index} on ${workerCount} workers`);
    await using pool = workerCount > 0 ? new WorkerPool({ workers: workerCount }) : undefined;
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    await sleep(5);
    const { ms, result } = await measureMinTime(runCount, () => work(pool));
    await sleep(5);
    delays.disable();
    const hash = createHash("sha1").update(getBytes(result)).digest("hex");
    return { index, workerCount, ms, pauseMs: pool ? delays.max / 1e6 : ms, hash };
  });
}

function createReport(title: string, groups: readonly ThreadTiming[][]): Report {
  const results = groups.flatMap((group) =>
    group.map(({ hash, ...timing }) => ({
      ...timing,
      speedup: group[0].ms / timing.ms,
      passed: hash === group[0].hash,
    })),
  );
  const tableRows = results.map(({ index, workerCount, ms, speedup, pauseMs, passed }) => [
    index,
    ...[workerCount || undefined, ms, speedup, pauseMs].map(formatNumber),
    passed ? "equal" : "INCORRECT",
  ]);
  return {
    text: `${title}\n${formatTable(["index", "workers", "ms", "speedup", "longest pause ms", "results"], tableRows)}`,
    data: { results },
    timings: results.map(({ index, workerCount, ms }) => [`${index} on ${workerCount} workers`, ms]),
    passed: results.every(({ passed }) => passed),
  };
}

/** Builds each index of `--only`. With `-k` the build includes the preparation for that k. */
export async function runBuildsJob({ workload, only, maxRunCount, k, ...settings }: Settings): Promise<Report> {
  const { points, queries, metric } = await loadWorkload(workload, 200, settings.rowCount);
  const options = { metric: (settings.metric ?? metric) as MetricOption };
  const prepare = k === undefined ? undefined : { k };
  const groups = await Array.fromAsync(selectIndexClasses(only), ([name, IndexClass]) =>
    measureThreadCounts(
      name,
      maxRunCount,
      (pool) => {
        if (pool) return IndexClass.build(points, { ...options, pool, prepare });
        const index = new IndexClass(points, options);
        return prepare ? index.prepare(prepare) : index;
      },
      (index) => (prepare ? index.searchBatch(queries, prepare.k).ids : index.toBytes()),
    ),
  );
  return createReport(`${workload}: builds of ${formatNumber(points.rows)} × ${points.cols}`, groups);
}

/** Searches each index of `--only` for one batch. */
export async function runWorkersJob({ workload, only, maxRunCount, k = 10, ...settings }: Settings): Promise<Report> {
  const { points, queries, metric } = await loadWorkload(workload, settings.queryCount, settings.rowCount);
  const groups = await Array.fromAsync(selectIndexClasses(only), ([name, IndexClass]) => {
    const index = new IndexClass(points, { metric: (settings.metric ?? metric) as MetricOption }).prepare({ k });
    return measureThreadCounts(
      name,
      maxRunCount,
      (pool) => pool?.searchBatch(index, queries, k) ?? index.searchBatch(queries, k),
      ({ ids }) => ids,
    );
  });
  return createReport(`${workload}: a batch of ${formatNumber(queries.rows)} queries, k = ${k}`, groups);
}
