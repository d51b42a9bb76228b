// The script of each worker. scripts/bundle-worker.ts bundles it into a string.
import type { Points, Progress } from "@knnkit/core";
import { createError } from "@knnkit/core/internal";
import { reviveFilter } from "../api/id-filter";
import type { NeighborIndex } from "../api/neighbor-index";
import { INDEX_CLASSES } from "../serialization/index-classes";
import { handleBuildRequest } from "./build-coordinator";
import { type IndexSnapshot, restoreSnapshot } from "./index-snapshot";
import { type SearchRequest, unwrapMessage, type WorkerRequest } from "./messages";
import { runRefinement } from "./refine-worker";
import { createProgressPoster, parentPort, postErrors, postResponse } from "./worker-port";

/** A snapshot is restored by its first search, so that the search receives any error. */
const replicas = new Map<number, IndexSnapshot | NeighborIndex>();

function getReplica(key: number): NeighborIndex {
  const replica = replicas.get(key) as IndexSnapshot | NeighborIndex;
  if ("searchBatch" in replica) return replica;
  const index = restoreSnapshot<NeighborIndex>(INDEX_CLASSES, replica);
  replicas.set(key, index);
  return index;
}

function runSearch({ key, queries, k, radius, idFilter, cancelFlag }: SearchRequest): void {
  const index = getReplica(key);
  const postProgress = createProgressPoster();
  function onProgress({ done }: Progress): void {
    if (cancelFlag && Atomics.load(cancelFlag, 0)) throw createError("cancelled", "the search was cancelled");
    postProgress(done);
  }
  const options = { ...reviveFilter(idFilter), onProgress };
  const { offsets, ids, distances } =
    k === Infinity
      ? index.withinBatch(queries as Points, radius as number, options)
      : index.searchBatch(queries as Points, k, { ...options, maxDistance: radius });
  postResponse({ type: "result", offsets, ids, distances }, [offsets.buffer, ids.buffer, distances.buffer]);
}

parentPort.addEventListener("message", ({ data }: MessageEvent) => {
  const request = unwrapMessage<WorkerRequest>(data);
  if (!request) return;
  postErrors(() => {
    if (request.type === "load") replicas.set(request.key, request.snapshot);
    else if (request.type === "drop") replicas.delete(request.key);
    else if (request.type === "search") runSearch(request);
    else if (request.type === "refine") runRefinement(request);
    else handleBuildRequest(request);
  });
});
