// The `vectors` field of saved indexes.
import { isSparse, type Matrix, type NumericTypedArray, type SparseMatrix } from "@knnkit/core";
import { assertValidField, LazyBytes } from "@knnkit/core/internal";
import type { IndexAccess } from "../../api/index-access";
import type { Segment } from "../../segments/segment";
import type { SegmentEntry } from "../../segments/segment-entry";
import { isRepresentable, viewElements } from "../../storage/element-types";
import { permuteRows } from "../../storage/permute-rows";
import { type DenseVectors, ELEMENT_TYPES, resolveBytes, type SparseVectors } from "./schema";

/** Rows are tested in chunks of about this many values, so that saving makes no second copy of a large segment. */
const CHUNK_VALUE_COUNT = 65_536;

function isSegmentRepresentable(segment: Segment, dimension: number, model: NumericTypedArray): boolean {
  if (model instanceof Float64Array || segment.readRows(0, 1).points.data.constructor === model.constructor)
    return true;
  const chunkSize = Math.ceil(CHUNK_VALUE_COUNT / dimension);
  for (let start = 0; start < segment.size; start += chunkSize) {
    const { points } = segment.readRows(start, Math.min(chunkSize, segment.size - start));
    if (!isRepresentable(points.data, model)) return false;
  }
  return true;
}

function copyRowsInIdOrder(segment: Segment, target: NumericTypedArray): void {
  const storage = segment.exportCache?.()?.storage;
  if (storage) storage.copyRowsInIdOrder(target);
  else {
    const { points, ids } = segment.readRows(0, segment.size);
    permuteRows(points.data, target, ids);
  }
}

/** Uses the narrowest exact element type, which depends on the values alone and not on the segments that hold them. */
function serializeDenseVectors(segments: Segment[], dimension: number, allowsFloat16: boolean): DenseVectors {
  const [elementType, typeName] = Object.entries(ELEMENT_TYPES).find(([name, candidate]) => {
    if (name === "float16" && !allowsFloat16) return false;
    const model = viewElements(new Uint8Array(0), candidate);
    return segments.every((segment) => isSegmentRepresentable(segment, dimension, model));
  }) as [DenseVectors["elementType"], "Float64Array"];
  const valueCount = dimension * segments.reduce((sum, { size }) => sum + size, 0);
  const values = new LazyBytes(valueCount * globalThis[typeName].BYTES_PER_ELEMENT, (bytes) => {
    let target = viewElements(bytes, typeName);
    for (const segment of segments) {
      copyRowsInIdOrder(segment, target.subarray(0, segment.size * dimension));
      target = target.subarray(segment.size * dimension);
    }
  });
  return { elementType, values };
}

/** Serializes the points of `entries`, which are not empty and have no tombstones. */
export function serializeVectors(
  { segments, dimension, options }: IndexAccess,
  entries: readonly SegmentEntry<Matrix | SparseMatrix>[],
): DenseVectors | SparseVectors {
  if (isSparse(entries[0].segment.readRows(0, 1).points)) {
    const chunks = entries.map((entry) => segments.readLiveRows(entry).points);
    const { values, indices, offsets } = segments.builder.join(chunks) as SparseMatrix;
    return { values, indices, offsets };
  }
  const denseSegments = entries.map(({ segment }) => segment as Segment);
  return serializeDenseVectors(denseSegments, dimension, "storage" in options && options.storage === "float16");
}

/** Returns untrusted vectors as rows whose values are not validated yet. They may be a view of the saved bytes. */
export function deserializeVectors(
  vectors: DenseVectors | SparseVectors,
  rows: number,
  cols: number,
): Matrix | SparseMatrix {
  if ("offsets" in vectors) return { ...vectors, rows, cols };
  const bytes = resolveBytes(vectors.values);
  assertValidField(Object.hasOwn(ELEMENT_TYPES, vectors.elementType), "vectors.elementType");
  assertValidField(bytes instanceof DataView, "vectors.values");
  return { data: viewElements(bytes, ELEMENT_TYPES[vectors.elementType]), rows, cols };
}
