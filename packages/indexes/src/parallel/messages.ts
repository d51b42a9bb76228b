// The messages between a pool and its workers. Node and browser extensions post their own on the same ports, so each
// of ours is wrapped in an object with the key "knnkit".
import { OutOfMemoryError, UnsupportedError } from "@knnkit/core";
import type { SavedMetric } from "@knnkit/metrics/internal";
import type { BatchIdFilter } from "../api/id-filter";
import type { RefineTask } from "../query/refine-batch";
import type { SharedStorage } from "../storage/vector-storage";
import type { BuildRequest, BuildResponse } from "./build-messages";
import type { IndexSnapshot } from "./index-snapshot";

/** Requests the neighbors of a chunk of queries from the replica `key`. */
export interface SearchRequest {
  readonly type: "search";
  readonly key: number;
  readonly queries: object;
  /** Infinity for a search within `radius`. */
  readonly k: number;
  readonly radius: number | undefined;
  readonly idFilter: BatchIdFilter;
  /** Becomes 1 when the search is cancelled. Absent without shared memory. */
  readonly cancelFlag: Int32Array | undefined;
}

/** Requests the exact results among the candidates of some queries. */
export interface RefineRequest {
  readonly type: "refine";
  /** The vectors, unless they are those of the worker's previous refinement. */
  readonly replica?: { readonly storage: SharedStorage; readonly cols: number; readonly metric: SavedMetric };
  readonly task: RefineTask;
}

/** A message to a worker. */
export type WorkerRequest =
  | { readonly type: "load"; readonly key: number; readonly snapshot: IndexSnapshot }
  | { readonly type: "drop"; readonly key: number }
  | SearchRequest
  | RefineRequest
  | BuildRequest;

/** The arrays of a `NeighborBatch`. */
export interface BatchArrays {
  readonly offsets: Uint32Array;
  readonly ids: Uint32Array;
  readonly distances: Float64Array;
}

/** An error with the fields that a structured clone would drop. */
export interface SerializedError {
  readonly error: Error;
  readonly fields: { readonly name?: string };
}

/** A message from a worker about its current search or build. For a build, `done` is a fraction. */
export type WorkerResponse =
  | { readonly type: "progress"; readonly done: number }
  | ({ readonly type: "result" } & BatchArrays)
  | ({ readonly type: "error" } & SerializedError)
  | BuildResponse;

/** Marks a message as ours. */
export function wrapMessage(message: WorkerRequest | WorkerResponse): object {
  return { knnkit: message };
}

/** The message that `wrapMessage` wrapped, or undefined for any other data. */
export function unwrapMessage<Message>(data: unknown): Message | undefined {
  return (data as { knnkit?: Message } | null | undefined)?.knnkit;
}

/** Converts an error to a message that keeps its code and location. */
export function serializeError(error: Error): SerializedError {
  return { error, fields: { ...error } };
}

/** Recreates an error with its class and fields. */
export function deserializeError({ error, fields }: SerializedError): Error {
  if (fields.name === "OutOfMemoryError") return new OutOfMemoryError(error.message, { cause: error });
  if (fields.name === "UnsupportedError") return new UnsupportedError(error.message, { cause: error });
  return Object.assign(error, fields);
}
