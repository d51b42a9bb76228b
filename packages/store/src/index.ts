export type {
  Collection,
  CollectionHit,
  CollectionMetric,
  CollectionOptions,
  CollectionPredictOptions,
  CollectionRecord,
  CollectionSearchOptions,
  RecordInput,
  WhereOptions,
} from "./collection";
export type { JsonObject, JsonValue } from "./json";
export { createCollection, loadCollection, type MemoryCollection } from "./memory-collection";
export type { FieldOperators, Where } from "./where/condition";
