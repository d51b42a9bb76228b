// Opens the container of an index, in any format version.
import { checkOptions, readContainer, type SavedBytes } from "@knnkit/core";
import { migrateIndexContentV1 } from "./v1/migrate";
import { deserializeIndex, type IndexClass, type LoadOptions } from "./v2/deserialize";

export type { IndexClass, LoadOptions };

/** Loads an index of one of `classes`, which are keyed by class name. */
export function loadIndexOfClasses<Index>(
  classes: Readonly<Record<string, IndexClass<Index>>>,
  bytes: SavedBytes,
  options: LoadOptions = {},
): Index {
  checkOptions("loading an index", options, ["metric"]);
  const deserializers = Object.keys(classes).map((kind) => [
    kind,
    (data: never, formatVersion: number): Index =>
      deserializeIndex(classes, formatVersion === 1 ? migrateIndexContentV1(kind, data) : { kind, data }, options),
  ]);
  return readContainer<Index>(bytes, Object.fromEntries(deserializers));
}
