// The exact indexes alone. Without a bundler, this spares loading the approximate ones.

export { type ChosenIndex, createIndex } from "./create-index";
export { type BallNode, BallTree, type BallTreeOptions } from "./exact/balltree/ball-tree";
export { BruteForce } from "./exact/flat/brute-force";
export { type KdNode, KdTree, type KdTreeOptions } from "./exact/kdtree/kd-tree";
export { SparseIndex } from "./exact/sparse/sparse-index";
