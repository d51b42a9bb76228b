// The constants of the tree kernels that TypeScript also uses. This file is compiled as both languages.

/** The fields of a tree's descriptor. Offsets are in bytes from the block's address. */
export enum TreeField {
  /** The number of rows. */
  rowCount,
  /** The number of values in a row. */
  dimension,
  /** The element type of the rows. */
  elementType,
  /** The formula of the norm, or `NO_FORMULA` to call the metric in JavaScript. */
  norm,
  /** The offset of the rows, which `PADDING_ROW_COUNT` readable rows must follow. */
  rowsOffset,
  /** The offset of each row's uint32 id. */
  idsOffset,
  /** The offset of the root node. */
  rootOffset,
  /** The byte length of an inner node of a ball tree, or 0 in a k-d tree. */
  ballNodeBytes,
}

/** Node field, int32: the axis of a k-d node, 0 in a ball node, or `LEAF` or `DUPLICATE_LEAF`. */
export const NODE_TYPE = 0;
/** Node field, uint32: the right child's offset from the root. The left child follows its parent. */
export const NODE_RIGHT = 4;
/** Node field, uint32: the index of the node's first row. */
export const NODE_START = 8;
/** Node field, uint32: the node's row count. */
export const NODE_COUNT = 12;
/** The byte length of the fields that every node has, and of a leaf. */
export const NODE_HEADER_BYTES = 16;
/** K-d node field, two float64: the minimum coordinate on the axis in the left child, and in the right child. */
export const NODE_MINIMA = 16;
/** K-d node field, two float64: the maximum coordinate on the axis in each child. */
export const NODE_MAXIMA = 32;
/** K-d node field, two float64: the node's range on the axis, from the nearest ancestor that split that axis. */
export const NODE_CELL = 48;
/** The byte length of an inner k-d node. */
export const KD_NODE_BYTES = 64;
/** Ball node field, two float64: the radius of each child. */
export const NODE_RADII = 16;
/** Ball node field: the float64 center of the left child, followed by that of the right child. */
export const NODE_CENTERS = 32;
/** Node type: a leaf. */
export const LEAF = -1;
/** Node type: a leaf of any size whose rows are identical and sorted by id. */
export const DUPLICATE_LEAF = -2;
/** A bound on the depth: every split assigns at least a sixteenth of the rows to each child. */
export const MAX_TREE_DEPTH = 384;
/** The number of leaf rows that are evaluated together. The candidate buffer of an exact pass must hold twice as many. */
export const LEAF_CHUNK_ROW_COUNT = 32;
/** Leaves are read four rows at a time, so this many rows after the last must be readable. */
export const PADDING_ROW_COUNT = 3;
/** The relative error allowed in the triangle inequality of a custom metric, which may round as float32 does. */
export const CUSTOM_METRIC_TOLERANCE = 1e-6;
/** The scratch bytes that `sortQueries` needs: four float64 distances. */
export const QUERY_SORT_SCRATCH_BYTES = 32;
