export type { AsyncGraphOptions } from "./api/executor-graph";
export type { BatchIdFilterOptions, IdFilterOptions, IdList } from "./api/id-filter";
export { IdSet } from "./api/id-set";
export type { NearestIterable, Neighbor } from "./api/nearest-iterator";
export type {
  BatchOptions,
  IndexFactory,
  IndexOptions,
  NeighborIndex,
  PrepareOptions,
  SearchBatchOptions,
  SearchOptions,
  WithinBatchOptions,
  WithinOptions,
} from "./api/neighbor-index";
export type { NeighborPairs } from "./api/pairs";
export { NeighborBatch, type Neighbors } from "./api/results";
export type { AsyncOptions, AsyncSearchOptions, AsyncWithinOptions, SearchExecutor } from "./api/search-executor";
export type { ApproximateIndex, ApproximateOptions } from "./approximate/approximate-index";
export { measureRecall } from "./approximate/calibration/measure-recall";
export { Hnsw, type HnswOptions, hnsw } from "./approximate/hnsw/hnsw";
export { Ivf, type IvfOptions, ivf } from "./approximate/ivf/ivf";
export { Lsh, type LshOptions, lsh } from "./approximate/lsh/lsh";
export type { BuildOptions } from "./build/build-index";
export { type ChosenIndex, createIndex } from "./create-index";
export { type BallNode, BallTree, type BallTreeOptions } from "./exact/balltree/ball-tree";
export { BruteForce } from "./exact/flat/brute-force";
export { type KdNode, KdTree, type KdTreeOptions } from "./exact/kdtree/kd-tree";
export { SparseIndex } from "./exact/sparse/sparse-index";
export type { Trace, TreeNode } from "./exact/tree/tree-index";
export { type LoadedIndex, loadIndex } from "./load";
export type { LoadOptions } from "./serialization/saved-index";
