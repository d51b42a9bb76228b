// Exact search on a GPU, beside PyTorch on the same GPU and beside knnkit on the CPU.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sliceRows } from "@knnkit/core";
import { BruteForce, createIndex, type NeighborBatch } from "@knnkit/indexes";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { createGpuSearcher, type GpuSearcher } from "@knnkit/webgpu";
import { convertMatrix, loadWorkload, type Workload } from "../data/workloads";
import { readArray, withTemporaryDirectory } from "../harness/arrays";
import { getBenchPath } from "../harness/paths";
import { formatNumber, formatTable, type Report } from "../harness/report";
import type { Settings } from "./job";

const DEFAULT_K = 10;
const SINGLE_QUERY_COUNT = 100;

/** One row of the table. */
interface GpuResult {
  readonly name: string;
  readonly batchMs: number;
  readonly singleMs?: number;
  readonly uploadMs?: number;
  /** The number of queries whose ids differ from the exact ones, in order. */
  readonly orderMismatchCount: number;
  /** The number of queries whose set of ids differs. */
  readonly setMismatchCount: number;
}

/** The durations of `runCount` calls in milliseconds, ascending. */
async function measureCalls(runCount: number, call: (run: number) => unknown): Promise<number[]> {
  const times = [];
  for (let run = 0; run < runCount; run++) {
    const start = performance.now();
    await call(run);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

function countMismatches(
  ids: Uint32Array,
  expected: NeighborBatch,
): Pick<GpuResult, `${"order" | "set"}MismatchCount`> {
  const pairs = Array.from(expected, (result, i) => [
    result.ids,
    ids.subarray(expected.offsets[i], expected.offsets[i + 1]),
  ]);
  return {
    orderMismatchCount: pairs.filter(([a, b]) => `${a}` !== `${b}`).length,
    setMismatchCount: pairs.filter(([a, b]) => `${a.toSorted()}` !== `${b.toSorted()}`).length,
  };
}

async function loadGpuWorkload({
  workload,
  queryCount,
  rowCount,
  type,
  metric,
}: Settings): Promise<Required<Workload>> {
  const loaded = await loadWorkload(workload, queryCount, rowCount);
  const [points, queries] = [loaded.points, loaded.queries].map((matrix) => convertMatrix(matrix, type));
  return { points, queries, metric: metric ?? loaded.metric ?? "euclidean" };
}

function describeAdapter({ adapterInfo: { description, device, isFallbackAdapter } }: GpuSearcher): string {
  return `${device || description}${isFallbackAdapter ? " (a software renderer: these are not the times of a GPU)" : ""}`;
}

/** Times PyTorch at each precision. Returns no rows if `KNNKIT_TORCH_PYTHON` or python3 has no PyTorch with CUDA. */
async function measurePyTorch(
  workload: Required<Workload>,
  expected: NeighborBatch,
  runCount: number,
): Promise<GpuResult[]> {
  const python = process.env.KNNKIT_TORCH_PYTHON || "python3";
  if (spawnSync(python, ["-c", "import torch; assert torch.cuda.is_available()"]).status !== 0) return [];
  const [points, queries] = [workload.points, workload.queries].map((matrix) => convertMatrix(matrix, "float32").data);
  return withTemporaryDirectory({ points, queries }, async (directory) => {
    const args = [
      getBenchPath("peers/gpu.py"),
      directory,
      workload.points.cols,
      workload.metric,
      expected.offsets[1],
      runCount,
    ];
    const { version, results } = JSON.parse(execFileSync(python, args.map(String), { encoding: "utf8" }));
    return results.map(({ precision, ...times }: { precision: string }) => ({
      name: `PyTorch ${version}, ${precision}`,
      ...times,
      ...countMismatches(readArray<Uint32Array>(join(directory, precision), Uint32Array), expected),
    }));
  });
}

/** Times a batch and single queries, and compares every answer with that of `BruteForce`. */
export async function runGpuJob(settings: Settings): Promise<Report> {
  const { k = DEFAULT_K, maxRunCount } = settings;
  const workload = await loadGpuWorkload(settings);
  const { points, queries, metric } = workload;
  const index = new BruteForce(points, { metric });
  const start = performance.now();
  await using gpu = await createGpuSearcher();
  const startMs = performance.now() - start;

  const searchOne = (run: number): unknown => gpu.searchBatch(index, sliceRows(queries, run, run + 1), k);
  const [uploadMs] = await measureCalls(1, searchOne);
  const singleTimes = await measureCalls(Math.min(SINGLE_QUERY_COUNT, queries.rows), searchOne);
  const [firstBatchMs] = await measureCalls(1, () => gpu.searchBatch(index, queries, k));
  const batchTimes = await measureCalls(maxRunCount, () => gpu.searchBatch(index, queries, k));
  const actual = await gpu.searchBatch(index, queries, k);

  await using pool = new WorkerPool();
  const expected = await pool.searchBatch(index.prepare({ k }), queries, k);
  const [cpuMs] = await measureCalls(1, () => pool.searchBatch(index, queries, k));
  pool.close();

  const singleMs = singleTimes[singleTimes.length >>> 1];
  const results: GpuResult[] = [
    { name: "knnkit, GPU", batchMs: batchTimes[0], singleMs, uploadMs, ...countMismatches(actual.ids, expected) },
    ...(settings.peers ? await measurePyTorch(workload, expected, maxRunCount) : []),
    { name: `BruteForce, ${pool.workers} workers`, batchMs: cpuMs, orderMismatchCount: 0, setMismatchCount: 0 },
  ];
  const rows = results.map(({ name, batchMs, singleMs, uploadMs, orderMismatchCount, setMismatchCount }) => [
    name,
    ...[batchMs, singleMs, uploadMs, orderMismatchCount, setMismatchCount].map(formatNumber),
  ]);
  const isExact = isDeepStrictEqual(actual, expected);
  const medianBatchMs = batchTimes[maxRunCount >>> 1];
  const lines = [
    `${settings.workload}: ${points.rows} × ${points.cols}, ${queries.rows} queries, ${metric}, k = ${k}, on ${describeAdapter(gpu)}`,
    formatTable(["", "batch ms", "one query ms", "upload ms", "ids differ", "sets differ"], rows),
    `start-up ${formatNumber(startMs)} ms, first batch ${formatNumber(firstBatchMs)} ms, median batch ${formatNumber(medianBatchMs)} ms`,
    `the GPU's ids and distances ${isExact ? "are identical to" : "DIFFER from"} those of BruteForce`,
  ];
  if (settings.peers && results.length === 2) lines.push("PyTorch with CUDA is not installed; set KNNKIT_TORCH_PYTHON");
  return {
    text: lines.join("\n"),
    data: { results, startMs, firstBatchMs, medianBatchMs },
    timings: [["gpu", batchTimes[0]]],
    passed: isExact,
  };
}

function listPowersOfTen(min: number, max: number): number[] {
  return min >= max ? [max] : [min, ...listPowersOfTen(10 * min, max)];
}

/** Times the first rows and queries of a workload on the GPU, and with `createIndex` on one thread and on all cores. */
export async function runGpuSizesJob(settings: Settings): Promise<Report> {
  const { k = DEFAULT_K, maxRunCount } = settings;
  const { points, queries: allQueries, metric } = await loadGpuWorkload(settings);
  await using gpu = await createGpuSearcher();
  await using pool = new WorkerPool();
  const results = [];
  let passed = true;
  for (const rowCount of listPowersOfTen(1000, points.rows)) {
    const index = createIndex(sliceRows(points, 0, rowCount), { metric }).prepare({ k });
    for (const queryCount of listPowersOfTen(1, allQueries.rows)) {
      const queries = sliceRows(allQueries, 0, queryCount);
      passed &&= isDeepStrictEqual(await gpu.searchBatch(index, queries, k), await pool.searchBatch(index, queries, k));
      const [gpuMs] = await measureCalls(maxRunCount, () => gpu.searchBatch(index, queries, k));
      const [threadMs] = await measureCalls(maxRunCount, () => index.searchBatch(queries, k));
      const [poolMs] = await measureCalls(maxRunCount, () => pool.searchBatch(index, queries, k));
      results.push({ rowCount, queryCount, gpuMs, threadMs, poolMs });
    }
  }
  const header = ["points", "queries", "GPU ms", "one thread ms", `${pool.workers} workers ms`];
  const rows = results.map((result) => Object.values(result).map(formatNumber));
  return {
    text: `${settings.workload}: ${metric}, k = ${k}, on ${describeAdapter(gpu)}\n${formatTable(header, rows)}`,
    data: { results },
    timings: results.map(({ rowCount, queryCount, gpuMs }) => [`${rowCount} points, ${queryCount} queries`, gpuMs]),
    passed,
  };
}
