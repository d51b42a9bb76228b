import { sliceRows } from "@knnkit/core";
import { createIndex } from "@knnkit/indexes";
import { WorkerPool } from "@knnkit/indexes/parallel";
import type { MetricOption } from "@knnkit/metrics";
import { type Adapter, type Inputs, KNNKIT_VERSION, type Search } from "./adapter";

/** Creates the adapter for `createIndex` on a pool of two workers. */
export function createAdapter({ points, queries, metric, k }: Inputs): Adapter {
  const pool = new WorkerPool({ workers: 2 });
  async function buildIndex(): Promise<Search> {
    const index = createIndex(points, { metric: metric as MetricOption }).prepare({ k });
    // The build time includes starting the workers and sharing the index with them.
    await pool.searchBatch(index, sliceRows(points, 0, 2), k);
    return async (queryCount) => {
      const neighbors = await pool.searchBatch(index, sliceRows(queries, 0, queryCount), k);
      return () => Array.from(neighbors, ({ ids }) => ids);
    };
  }
  return { version: KNNKIT_VERSION, buildIndex };
}
