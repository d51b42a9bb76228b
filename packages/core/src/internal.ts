// What the other knnkit packages build on. It is not public API, and may change in any release.
export { checkNoOptions, checkSynchronous, createValueError, formatValue } from "./checks";
export {
  createError,
  createRangeError,
  createTypeError,
  type ErrorDetails,
  type ErrorMessage,
  formatLocation,
  hasErrorCode,
  relocateError,
} from "./errors";
export { BaseEstimator } from "./estimator/base-estimator";
export { MutationGuard } from "./estimator/mutation-guard";
export {
  deserializeEstimator,
  type EstimatorClass,
  type LoadContext,
  migrateNestedEstimatorV1,
  readEstimator,
  type SavedEstimator,
  writeEstimator,
} from "./estimator/saved-estimator";
export type { OptionCodec, OptionCodecs } from "./estimator/saved-options";
export { yieldIfDue, yieldToEventLoop } from "./event-loop";
export { checkLabel, compareLabels, type EncodedLabels, encodeLabels, isLabel } from "./labels";
export { getTypedArrayName } from "./matrix";
export {
  computeQuantile,
  computeQuantiles,
  findPartitionPoint,
  interpolateSorted,
  orderByKey,
} from "./order-statistics";
export { createDimensionError, createNonFiniteError } from "./points";
export { DEFAULT_SEED } from "./random";
export { findCopiedGroups, groupCopiedRows } from "./repeated-rows";
export {
  areRowsEqual,
  getCanonicalOrder,
  getRowCount,
  groupIdenticalRows,
  hashRow,
  type RowCollection,
  type RowPartition,
} from "./row-hash";
export { FORMAT_VERSION, getDataSection } from "./serialization/container";
export { assertValidField } from "./serialization/load-error";
export type { NestedEstimatorV1 } from "./serialization/v1/estimator";
export {
  validateColumnIndices,
  validateFloat64Array,
  validateMatrix,
  validateUniqueStrings,
} from "./serialization/validate-arrays";
export { CacheList, decodeSection, encodeSection, LazyBytes, type SavedCache } from "./serialization/values";
export { concatenateSparseRows, createSparse, toSparseRow } from "./sparse";
export { ExactSum, sumUnordered } from "./summation";
