import { checkFunction, type Points, type SparsePoints } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { BatchIdFilterOptions } from "./id-filter";
import type { BatchOptions, NeighborIndex } from "./neighbor-index";
import type { NeighborBatch } from "./results";

/** The options of an asynchronous batch search. */
export interface AsyncOptions extends BatchOptions {
  /** Rejects the call with the signal's reason, and stops the work. */
  readonly signal?: AbortSignal;
}

/** Validates `signal` and `onProgress`. */
export function checkAsyncCallbacks({ signal, onProgress }: AsyncOptions): void {
  checkFunction("onProgress", onProgress);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
    throw createValueError("signal", "an AbortSignal", signal);
  }
}

/** The options of an asynchronous search within a radius. */
export interface AsyncWithinOptions extends AsyncOptions, BatchIdFilterOptions {}

/** The options of an asynchronous search for the k nearest points. */
export interface AsyncSearchOptions extends AsyncWithinOptions {
  /** Only points at this distance or nearer are returned. */
  readonly maxDistance?: number;
}

/** Runs batch searches asynchronously, such as on worker threads or a GPU. */
export interface SearchExecutor {
  /** Resolves to the result of `index.searchBatch`, for the points and the index as they are at the time of the call. */
  searchBatch(
    index: NeighborIndex,
    points: Points | SparsePoints,
    k: number,
    options?: AsyncSearchOptions,
  ): Promise<NeighborBatch>;
  /** Resolves to the result of `index.withinBatch`. If an executor lacks it, call the index's method. */
  withinBatch?(
    index: NeighborIndex,
    points: Points | SparsePoints,
    radius: number,
    options?: AsyncWithinOptions,
  ): Promise<NeighborBatch>;
}
