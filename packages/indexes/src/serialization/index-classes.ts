import { Hnsw } from "../approximate/hnsw/hnsw";
import { Ivf } from "../approximate/ivf/ivf";
import { Lsh } from "../approximate/lsh/lsh";
import { BallTree } from "../exact/balltree/ball-tree";
import { BruteForce } from "../exact/flat/brute-force";
import { KdTree } from "../exact/kdtree/kd-tree";
import { SparseIndex } from "../exact/sparse/sparse-index";

/** Every index class, by the name under which it is saved. */
export const INDEX_CLASSES: {
  readonly BruteForce: typeof BruteForce;
  readonly KdTree: typeof KdTree;
  readonly BallTree: typeof BallTree;
  readonly Hnsw: typeof Hnsw;
  readonly Ivf: typeof Ivf;
  readonly Lsh: typeof Lsh;
  readonly SparseIndex: typeof SparseIndex;
} = { BruteForce, KdTree, BallTree, Hnsw, Ivf, Lsh, SparseIndex };
