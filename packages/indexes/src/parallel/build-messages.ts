// The messages of a build. The caller's thread sends requests to a coordinator, which answers each one, in order. Points
// and blocks travel in transferred chunks: a shared buffer would stay allocated until every thread had collected it.
import type { SavedMetric } from "@knnkit/metrics/internal";
import type { CacheFormat } from "../segments/segment";
import type { StorageDescriptor } from "../storage/vector-storage";

/** Makes a worker the coordinator of a build, and allocates its copy of the points. */
export interface StartBuildRequest {
  readonly type: "start-build";
  /** The typed array class of the points. */
  readonly typeName: string;
  readonly rows: number;
  readonly cols: number;
  /** Whether to receive the points in a block, which their segment can then take. */
  readonly usesRowBlock: boolean;
  /** A port to each worker that may run its tasks. */
  readonly taskPorts: readonly MessagePort[];
}

/** Builds the index of the points. */
export interface RunBuildRequest {
  readonly type: "run-build";
  readonly kind: string;
  readonly options: object;
  readonly metric: SavedMetric | "mahalanobis";
  readonly preparedK: number | undefined;
}

/** A range of bytes, in a buffer that goes to the coordinator and comes back. */
export interface ByteChunk {
  readonly offset: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** A message to a worker of a build. */
export type BuildRequest =
  | StartBuildRequest
  | ({ readonly type: "write-points" } & ByteChunk)
  | RunBuildRequest
  | ({ readonly type: "read-block"; readonly segmentIndex: number } & ByteChunk)
  | { readonly type: "serve-tasks"; readonly port: MessagePort };

/** A segment without the bytes of its block. */
export interface BuiltSegment extends CacheFormat {
  readonly firstId: number;
  readonly storage: StorageDescriptor;
  readonly blockSize: number;
  readonly state: object;
  readonly buildState: unknown;
}

/** The reply to a `RunBuildRequest`. */
export interface BuiltIndex {
  readonly metric: SavedMetric;
  readonly segments: readonly BuiltSegment[];
}

/** A message from a coordinator. It sends "start-task-workers" before its first parallel loop. */
export type BuildResponse =
  { readonly type: "reply"; readonly value?: ByteChunk | BuiltIndex } | { readonly type: "start-task-workers" };
