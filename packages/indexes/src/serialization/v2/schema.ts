// The format 2 schema of an index. docs/saved-indexes.md specifies it: keep the two in step.
import { type CacheList, LazyBytes } from "@knnkit/core/internal";
import type { SavedMetric } from "@knnkit/metrics/internal";

/** The typed array class of each element type of saved vectors, in order of preference. */
export const ELEMENT_TYPES = {
  uint8: "Uint8Array",
  int8: "Int8Array",
  float16: "Float16Array",
  float32: "Float32Array",
  float64: "Float64Array",
} as const;

/** Dense vectors in id order. */
export interface DenseVectors {
  readonly elementType: keyof typeof ELEMENT_TYPES;
  /** The elements, row-major and little-endian. */
  readonly values: LazyBytes | DataView;
}

/** Sparse vectors in id order, in compressed sparse row form. */
export interface SparseVectors {
  readonly values: Float64Array;
  readonly indices: Uint32Array;
  readonly offsets: Uint32Array;
}

/** The data of an index. Nothing but `caches` depends on how the points are divided into segments or searched. */
export interface IndexData {
  /** The constructor options, except the metric and callbacks, sorted by name. */
  readonly options: object;
  readonly metric: SavedMetric;
  /** The dimension, or 0 if the index has never had a point. */
  readonly dimension: number;
  /** The number of points ever added. */
  readonly nextId: number;
  /** The ascending ids of the vectors. Absent if no point was removed. */
  readonly ids?: Uint32Array;
  /** The live points. Absent if there are none. */
  readonly vectors?: DenseVectors | SparseVectors;
  /** The search structures, in order of `firstRow`. */
  readonly caches: CacheList;
}

/** An index as plain data. It can be nested in the data of a container. */
export interface SerializedIndex {
  /** The class name. */
  readonly kind: string;
  readonly data: IndexData;
}

/** Returns bytes that were read from a container as they are, and evaluates bytes that were never written to one. */
export function resolveBytes(bytes: LazyBytes | DataView): DataView {
  if (!(bytes instanceof LazyBytes)) return bytes;
  const target = new Uint8Array(bytes.byteLength);
  bytes.write(target);
  return new DataView(target.buffer);
}
