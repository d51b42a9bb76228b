// The saved form of an index inside a model. docs/saved-models.md has the schema.
import { checkBoolean } from "@knnkit/core";
import { assertValidField, getTypedArrayName, type LoadContext } from "@knnkit/core/internal";
import type { IndexFactory, LoadOptions, NeighborIndex } from "@knnkit/indexes";
import { BallTree, BruteForce, KdTree, SparseIndex } from "@knnkit/indexes/exact";
import { deserializeIndex, type IndexClass, type SerializedIndex, serializeIndex } from "@knnkit/indexes/internal";
import { GroupedIndex } from "../neighbors/grouped-index";
import { RowGroups } from "../neighbors/row-groups";

/** Indexed training rows as plain data. */
export interface SavedPoints {
  readonly index: SerializedIndex;
  readonly isSparse: boolean;
  readonly isNonNegative: boolean;
  /** For each row, its id in the index, numbered in order of first occurrence. Absent if each row is its own point. */
  readonly pointIds?: Uint32Array;
}

/** Deserializes an index whose ids are 0..size − 1. An approximate index's class comes from the caller's factory. */
export function deserializeModelIndex(saved: SerializedIndex, { functions, indexClasses }: LoadContext): NeighborIndex {
  const classes: Record<string, IndexClass<NeighborIndex>> = {
    BruteForce,
    KdTree,
    BallTree,
    SparseIndex,
    ...indexClasses,
  };
  if (!Object.hasOwn(classes, saved.kind)) {
    const emptyIndex = (functions.index as IndexFactory | undefined)?.([], {});
    assertValidField(emptyIndex?.kind === saved.kind, "the class of the index, which { index } does not create,");
    classes[saved.kind] = emptyIndex.constructor as IndexClass<NeighborIndex>;
  }
  const index = deserializeIndex(classes, saved, { metric: functions.metric } as LoadOptions);
  assertValidField(index.size > 0 && index.size === index.nextId, "the size of the index");
  return index;
}

/** The saved form of `points`. */
export function serializePoints({ index, isSparse, isNonNegative, groups }: GroupedIndex): SavedPoints {
  return { index: serializeIndex(index), isSparse, isNonNegative, pointIds: groups.listPointIds() };
}

/** The inverse of `serializePoints`. */
export function deserializePoints(
  saved: SavedPoints,
  context: LoadContext,
  sampleWeights?: Float64Array,
): GroupedIndex {
  const { pointIds } = saved;
  const index = deserializeModelIndex(saved.index, context);
  const isSparse = checkBoolean("isSparse", saved.isSparse);
  assertValidField(isSparse === index instanceof SparseIndex, "isSparse");
  if (pointIds !== undefined) {
    let pointCount = 0;
    const isInOrder = (id: number): boolean => id < pointCount || id === pointCount++;
    assertValidField(
      getTypedArrayName(pointIds) === "Uint32Array" && pointIds.every(isInOrder) && pointCount === index.size,
      "pointIds",
    );
  }
  const rowCount = pointIds?.length ?? index.size;
  assertValidField(!sampleWeights || sampleWeights.length === rowCount, "the length of sampleWeights");
  const groups = new RowGroups(rowCount, pointIds, sampleWeights);
  return new GroupedIndex(index, groups, isSparse, checkBoolean("isNonNegative", saved.isNonNegative));
}
