// Box queries, lazy iteration and all pairs on latitudes and longitudes, beside kdbush, geokdbush and SciPy.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { toRows } from "@knnkit/core";
import { KdTree } from "@knnkit/indexes";
import { convertMatrix, loadWorkload } from "../data/workloads";
import { withTemporaryDirectory } from "../harness/arrays";
import { getBenchPath, getInstalledPath, requirePeer } from "../harness/paths";
import { formatNumber, formatTable, type Report } from "../harness/report";
import type { Settings } from "./job";

const BOX_HALF_WIDTHS = [0.1, 1, 10];
const NEIGHBOR_COUNTS = [10, 100, 1000];
const PAIR_RADII = [0.02, 0.2];
/** Each case makes as many queries as return about this many results, up to the workload's. */
const RESULT_BUDGET = 1_000_000;

/** A time, and the number of results, by which two libraries are checked against each other. */
type Measurement = [ms: number, resultCount: number];

function measure(runCount: number, run: () => number): Measurement {
  const runs = Array.from({ length: runCount }, (): Measurement => {
    const start = performance.now();
    const resultCount = run();
    return [performance.now() - start, resultCount];
  });
  return runs.sort(([a], [b]) => a - b)[0];
}

function countNeighbors(tree: KdTree, query: number[], maxCount: number): number {
  let count = 0;
  for (const _neighbor of tree.iterateNearest(query)) if (++count === maxCount) break;
  return count;
}

/** Times `withinBox`, `iterateNearest` and `pairsWithin`. */
export async function runSpatialJob({ workload, queryCount = 20_000, maxRunCount }: Settings): Promise<Report> {
  const loaded = await loadWorkload(workload, queryCount);
  const [points, queries] = [convertMatrix(loaded.points, "float64"), toRows(loaded.queries)];
  const [tree, sphereTree] = [new KdTree(points), new KdTree(points, { metric: "haversine" })];
  const bush = new (requirePeer("kdbush").default)(points.rows);
  for (const [latitude, longitude] of toRows(points)) bush.add(longitude, latitude);
  bush.finish();
  const { around } = requirePeer("geokdbush");
  const measureQueries = (meanResultCount: number, run: (query: number[]) => number): Measurement =>
    measure(maxRunCount, () =>
      queries.slice(0, RESULT_BUDGET / meanResultCount).reduce((sum, query) => sum + run(query), 0),
    );
  const cases: [name: string, peer: string, ours: Measurement, theirs: Measurement][] = [];
  for (const half of BOX_HALF_WIDTHS) {
    const ours = measureQueries(
      100 * half,
      ([y, x]) => tree.withinBox([y - half, x - half], [y + half, x + half]).length,
    );
    const theirs = measureQueries(100 * half, ([y, x]) => bush.range(x - half, y - half, x + half, y + half).length);
    cases.push([`withinBox, ±${half}°`, "kdbush", ours, theirs]);
  }
  for (const count of NEIGHBOR_COUNTS) {
    const ours = measureQueries(count, (query) => countNeighbors(sphereTree, query, count));
    const theirs = measureQueries(count, ([y, x]) => around(bush, x, y, count).length);
    cases.push([`iterateNearest, first ${count}`, "geokdbush", ours, theirs]);
  }
  await withTemporaryDirectory({ points: points.data }, async (directory) => {
    for (const radius of PAIR_RADII) {
      const scriptArguments = [getBenchPath("peers/query_pairs.py"), join(directory, "points"), String(radius)];
      const output = execFileSync(getInstalledPath("python/bin/python"), scriptArguments, { encoding: "utf8" });
      const ours = measure(maxRunCount, () => tree.pairsWithin(radius).left.length);
      cases.push([`pairsWithin, ${radius}°`, "SciPy", ours, output.split(" ").map(Number) as Measurement]);
    }
  });
  const rows = cases.map(([name, peer, [ms, count], [peerMs]]) => [
    name,
    peer,
    ...[count, ms, peerMs, peerMs / ms].map(formatNumber),
  ]);
  return {
    text: formatTable(["", "peer", "results", "knnkit ms", "peer ms", "×"], rows),
    data: { cases },
    timings: cases.map(([name, , [ms]]) => [name, ms]),
    // SciPy compares squared distances, which can round differently at the radius.
    passed: cases.every(([, , [, count], [, peerCount]]) => Math.abs(count - peerCount) <= 1e-4 * count),
  };
}
