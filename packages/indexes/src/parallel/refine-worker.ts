// A worker's side of `RefinePool`.
import { Block } from "@knnkit/kernels";
import { deserializeMetric } from "@knnkit/metrics/internal";
import { refineBatch } from "../query/refine-batch";
import { VectorStorage } from "../storage/vector-storage";
import type { RefineRequest } from "./messages";
import { postResponse } from "./worker-port";

let currentStorage: VectorStorage | undefined;

/** Refines the candidates of a request, and posts the result. */
export function runRefinement({ replica, task }: RefineRequest): void {
  if (replica) {
    const { storage, cols, metric } = replica;
    // If the restoration fails, later tasks must not read the previous vectors.
    currentStorage = undefined;
    currentStorage = new VectorStorage(
      storage,
      cols,
      deserializeMetric(metric, undefined),
      Block.fromShared(storage.block),
    );
  }
  const { offsets, ids, distances } = refineBatch(currentStorage as VectorStorage, task);
  postResponse({ type: "result", offsets, ids, distances }, [offsets.buffer, ids.buffer, distances.buffer]);
}
