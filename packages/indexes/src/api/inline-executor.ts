import { checkFunction, type Points } from "@knnkit/core";
import type { BatchOptions } from "./neighbor-index";
import type { AsyncOptions, SearchExecutor } from "./search-executor";

/** Replaces the `signal` option with a check at each progress report. */
function toSynchronousOptions({ signal, onProgress, ...options }: AsyncOptions): BatchOptions {
  checkFunction("onProgress", onProgress);
  signal?.throwIfAborted();
  return {
    ...options,
    onProgress(progress): void {
      onProgress?.(progress);
      signal?.throwIfAborted();
    },
  };
}

/** Searches on the calling thread, and blocks it until the batch is complete. */
export const inlineExecutor: Required<SearchExecutor> = {
  searchBatch: async (index, points, k, options = {}) =>
    index.searchBatch(points as Points, k, toSynchronousOptions(options)),
  withinBatch: async (index, points, radius, options = {}) =>
    index.withinBatch(points as Points, radius, toSynchronousOptions(options)),
};
