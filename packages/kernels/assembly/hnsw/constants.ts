// The constants of the graph kernels that TypeScript also uses. This file is compiled as both languages.

/** The bytes before the codes in a record. */
export const GRAPH_RECORD_HEADER_BYTES = 8;
/** Each layer holds the first 1 / 2⁴ of the nodes in the layer below. */
export const LAYER_SHIFT = 4;
/** The fewest nodes in a layer above the base layer. */
export const MIN_LAYER_NODE_COUNT = 8;

/** The links of a packed node whose distances are estimated together. */
export const LINK_GROUP_SIZE = 32;
/** The bytes of a group of links before its sign codes: a uint32 node and two bfloat16 terms for each link. */
export const LINK_GROUP_HEADER_BYTES = 256;
/** The rounds that fill the lists before packing. All but the last raise the lowest in-degree, in equal steps. */
export const FILL_ROUND_COUNT = 9;

/** The fields of a graph's descriptor. Offsets count from the start of the block. */
export enum GraphField {
  /** 1 if codes are compared by the Manhattan norm, and else 0. */
  isManhattan,
  /** 1 if a code takes 4 bits, and 0 if it takes 8. */
  uses4BitCodes,
  /** The number of nodes. */
  nodeCount,
  /** The index of the highest layer. */
  topLayer,
  /** The dimension of a transformed point. */
  dimension,
  /** Codes quantize (x − center) × scale. */
  scale,
  /** The number of principal directions that are encoded, or 0 if whole vectors are. */
  projectedDimension,
  /** The bytes of a direction's record. */
  basisStride,
  /** The bytes from one node's record to the next. */
  recordStride,
  /** The capacity of a neighbor list. */
  maxDegree,
  /** The number of sign bits that encode a link of a packed graph: a multiple of 16. It is 0 in a compact graph. */
  signBitCount,
  /** The offset of the first group of links in a packed node. */
  linkGroupsOffset,
  /** The random signs of a packed graph's rotation, float32 for each code. */
  rotationOffset,
  /** The bytes of a stored row. The rows start the block. */
  rowStride,
  /** The center, float64 × dimension. */
  centerOffset,
  /** The records of the principal directions. */
  basisOffset,
  /** The records of the nodes. */
  recordsOffset,
  /** The neighbor lists, from the base layer up. A packed graph has none. */
  neighborListsOffset,
  /** The row of each node, uint32. */
  nodeRowsOffset,
  /** The node of each row, uint32. */
  rowNodesOffset,
}
