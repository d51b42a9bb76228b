export { checkBoolean, checkChoice, checkFunction, checkInteger, checkNumber, checkOptions } from "./checks";
export { type ErrorLocation, type KnnkitError, OutOfMemoryError, UnsupportedError } from "./errors";
export type {
  Estimator,
  FitOptions,
  PredictOptions,
  Predictor,
  TargetInput,
  Task,
  Transformer,
} from "./estimator/interfaces";
export type { SavedFunctions, SaveOptions } from "./estimator/saved-estimator";
export type { Label } from "./labels";
export { MAX_COLS, MAX_ROWS, MAX_SPARSE_COLS } from "./limits";
export type { Matrix, NumericTypedArray, Points, Vector } from "./matrix";
export { allocateLike, createMatrix, rowOf, sliceRows, takeRows, toRows } from "./matrix";
export { checkVector, type PointRules, toMatrix } from "./points";
export type { OnProgress, Progress } from "./progress";
export { createRandom, type Random } from "./random";
export { readContainer, type SavedBytes, writeContainer } from "./serialization/container";
export { LoadError, type LoadFault } from "./serialization/load-error";
export type { SparseMatrix, SparsePoints, SparseVector } from "./sparse";
export { isSparse, sparseRowOf, takeSparseRows, toDense, toSparse, transposeSparse } from "./sparse";
