// What a backend in another package builds on. It is not public API, and may change in any release.
export { BaseCollection, type CollectionBackend, type StoredRecord } from "./base-collection";
export { compareNeighbors, type Neighbor } from "./neighbors";
export type { RecordBatch } from "./records";
export {
  type CollectionSettings,
  checkCollectionOptions,
  isApproximate,
  resolveSettings,
  type StoredSettings,
} from "./settings";
export { type Condition, type FieldCondition, isArrayIndex } from "./where/condition";
