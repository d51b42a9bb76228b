// What the other knnkit packages build on. It is not public API, and may change in any release.
export { BatchBuilder } from "./api/batch-builder";
export { computeNeighborGraphWith } from "./api/executor-graph";
export {
  type BatchIdFilter,
  cloneFilterRange,
  getQueryFilter,
  type IdFilter,
  isUniformFilter,
  reviveFilter,
  validateBatchIdFilter,
} from "./api/id-filter";
export { describeLayout, getIndexAccess, type IndexAccess, viewPoint } from "./api/index-access";
export { inlineExecutor } from "./api/inline-executor";
export { checkAsyncCallbacks } from "./api/search-executor";
export { canSearchWithTies, searchBatchWithTies } from "./api/tied-search";
export { RefinePool } from "./parallel/refine-pool";
export { getCoreCount } from "./parallel/thread";
export { listAllowedRows } from "./query/allowed-rows";
export { type CandidateLists, refineCandidates } from "./query/refine";
export { type RefineTask, refineBatch } from "./query/refine-batch";
export { type ResultHandler, SearchParameters } from "./query/search-parameters";
export { TopKCollector } from "./query/top-k-collector";
export { createRange, type Segment } from "./segments/segment";
export { SegmentEntry, toggleBit } from "./segments/segment-entry";
export { acquireMask, releaseMask } from "./segments/segment-mask";
export { getSegmentStorage } from "./segments/segment-storage";
export { INDEX_CLASSES } from "./serialization/index-classes";
export { migrateIndexV1 } from "./serialization/v1/migrate";
export { deserializeIndex, type IndexClass } from "./serialization/v2/deserialize";
export type { SerializedIndex } from "./serialization/v2/schema";
export { serializeIndex } from "./serialization/v2/serialize";
export { ABSENT, type VectorStorage } from "./storage/vector-storage";
