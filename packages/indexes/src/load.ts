import type { SavedBytes } from "@knnkit/core";
import { INDEX_CLASSES } from "./serialization/index-classes";
import { type LoadOptions, loadIndexOfClasses } from "./serialization/saved-index";

type IndexClasses = typeof INDEX_CLASSES;

/** An index of any class. A comparison of its `kind` narrows it to that class. */
export type LoadedIndex = {
  [Kind in keyof IndexClasses]: InstanceType<IndexClasses[Kind]> & { readonly kind: Kind };
}[keyof IndexClasses];

/** Loads an index of any class from the result of its `toBytes`. A class's own `fromBytes` keeps a bundle smaller. */
export function loadIndex(bytes: SavedBytes, options?: LoadOptions): LoadedIndex {
  return loadIndexOfClasses<unknown>(INDEX_CLASSES, bytes, options) as LoadedIndex;
}
