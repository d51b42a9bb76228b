// `neighborGraph` for any executor.
import { checkInteger } from "@knnkit/core";
import { type IdFilterOptions, validateIdFilter } from "./id-filter";
import { getIndexAccess } from "./index-access";
import type { NeighborIndex } from "./neighbor-index";
import { NeighborBatch } from "./results";
import { type AsyncSearchOptions, checkAsyncCallbacks, type SearchExecutor } from "./search-executor";

/** The options of an asynchronous `neighborGraph`. */
export interface AsyncGraphOptions extends Omit<AsyncSearchOptions, keyof IdFilterOptions>, IdFilterOptions {}

/** Resolves to the result of `index.neighborGraph`, for the index as it is at the time of the call. */
export async function computeNeighborGraphWith(
  executor: SearchExecutor,
  index: NeighborIndex,
  k: number,
  options: AsyncGraphOptions,
): Promise<NeighborBatch> {
  const { segments } = getIndexAccess(index);
  const { nextId, builder } = segments;
  checkInteger("k", k, 1);
  checkAsyncCallbacks(options);
  validateIdFilter(options);
  const chunks = segments.list.map((entry) => segments.readLiveRows(entry));
  const rows = chunks.map((chunk) => chunk.points);
  const points = rows.length > 1 ? builder.join(rows) : (rows[0] ?? []);
  // The k + 1 nearest points contain the k nearest others, whether or not the point itself is among them.
  const nearest = await executor.searchBatch(index, points, k + 1, options);

  const offsets = new Uint32Array(nextId + 1);
  const { ids, distances } = nearest;
  let query = 0;
  let count = 0;
  for (const chunk of chunks) {
    for (const id of chunk.ids) {
      for (let i = nearest.offsets[query]; i < nearest.offsets[query + 1] && offsets[id + 1] < k; i++) {
        if (ids[i] === id) continue;
        ids[count] = ids[i];
        distances[count++] = distances[i];
        offsets[id + 1]++;
      }
      query++;
    }
  }
  for (let id = 0; id < nextId; id++) offsets[id + 1] += offsets[id];
  return new NeighborBatch(offsets, ids.slice(0, count), distances.slice(0, count));
}
