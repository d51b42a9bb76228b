// The sections of a graph in its block. The kernels' hnsw/layout.ts describes the records and the neighbor lists.
//
//   compact:  | rows | center | projection basis | records | neighbor lists | the row of each node | the node of each row |
//   packed:   | rows | center | rotation | packed nodes of each layer | the row of each node | the node of each row |
import {
  alignToCacheLine,
  encodeDescriptor,
  GRAPH_RECORD_HEADER_BYTES,
  GraphField,
  LAYER_SHIFT,
  LINK_GROUP_HEADER_BYTES,
  LINK_GROUP_SIZE,
  MANHATTAN,
  MIN_LAYER_NODE_COUNT,
} from "@knnkit/kernels";
import { SectionTable } from "../../storage/section-table";
import type { VectorStorage } from "../../storage/vector-storage";

/** The parameters of a graph's codes. */
export interface GraphShape {
  /** Codes quantize (x − center) × scale. */
  readonly scale: number;
  /** The number of principal directions that are encoded, or 0 if whole vectors are. */
  readonly projectedDimension: number;
  /** Whether a code takes 4 bits and not 8. */
  readonly uses4BitCodes: boolean;
  /** Whether each node is stored with the codes of its links. Its own codes then are 8-bit ones of the whole vector. */
  readonly isPacked: boolean;
}

/** More sign bits for a link would cost more to read than their accuracy saves. */
const MAX_SIGN_BIT_COUNT = 512;

type SectionName = "center" | "basis" | "rotation" | "records" | "neighborLists" | "nodeRows" | "rowNodes" | "end";

/** A graph's shape, its sizes and the offsets of its sections. */
export interface GraphLayout extends Readonly<Record<`${SectionName}Offset`, number>> {
  /** The shape. */
  readonly shape: GraphShape;
  /** The capacity of a neighbor list. */
  readonly maxDegree: number;
  /** The bytes from one node's record to the next. */
  readonly recordStride: number;
  /** The sizes within a packed node. */
  readonly packedNode: PackedNodeLayout;
  /** The number of nodes in each layer, from the base layer. */
  readonly layerSizes: readonly number[];
  /** The descriptor for the kernels. */
  readonly descriptor: Float64Array;
}

/** The bytes of a record with `codeByteLength` bytes of codes. */
export function getRecordByteLength(codeByteLength: number): number {
  return 16 * Math.ceil((GRAPH_RECORD_HEADER_BYTES + codeByteLength) / 16);
}

/** The sizes within a packed node. */
export interface PackedNodeLayout {
  /** The number of codes in its record. */
  readonly codeCount: number;
  /** The number of sign bits of each link. */
  readonly signBitCount: number;
  /** The offset of its first group of links. */
  readonly linkGroupsOffset: number;
  /** The bytes of a group. */
  readonly linkGroupStride: number;
  /** The bytes of the node. */
  readonly byteLength: number;
}

/** Lays out a packed node of a transformed point of `dimension`, with `maxDegree` links. */
export function layOutPackedNode(dimension: number, maxDegree: number): PackedNodeLayout {
  const codeCount = 16 * Math.ceil(dimension / 16);
  const signBitCount = Math.min(codeCount, MAX_SIGN_BIT_COUNT);
  const linkGroupsOffset = getRecordByteLength(codeCount);
  const linkGroupStride = LINK_GROUP_HEADER_BYTES + (signBitCount * LINK_GROUP_SIZE) / 8;
  const byteLength = alignToCacheLine(linkGroupsOffset + Math.ceil(maxDegree / LINK_GROUP_SIZE) * linkGroupStride);
  return { codeCount, signBitCount, linkGroupsOffset, linkGroupStride, byteLength };
}

/** Lays out a graph after the rows. */
export function createGraphLayout(storage: VectorStorage, maxDegree: number, shape: GraphShape): GraphLayout {
  const { size: nodeCount, transform } = storage;
  const { scale, projectedDimension, uses4BitCodes, isPacked } = shape;
  const dimension = transform.cols;
  const layerSizes = [nodeCount];
  for (let size = nodeCount >> LAYER_SHIFT; size >= MIN_LAYER_NODE_COUNT; size >>= LAYER_SHIFT) layerSizes.push(size);
  const totalLayerSize = layerSizes.reduce((sum, size) => sum + size);
  const packedNode = layOutPackedNode(dimension, maxDegree);
  const compactStride = uses4BitCodes
    ? alignToCacheLine(GRAPH_RECORD_HEADER_BYTES + 16 * Math.ceil(dimension / 32))
    : getRecordByteLength(projectedDimension || dimension);
  const recordStride = isPacked ? packedNode.byteLength : compactStride;
  const basisStride = getRecordByteLength(dimension);
  const sections = new SectionTable(storage.rowsEnd);
  const offsets = {
    centerOffset: sections.add(8 * dimension),
    basisOffset: sections.add(projectedDimension * basisStride),
    rotationOffset: sections.add(isPacked ? 4 * packedNode.codeCount : 0),
    recordsOffset: sections.add((isPacked ? totalLayerSize : nodeCount) * recordStride),
    neighborListsOffset: sections.add(isPacked ? 0 : 4 * maxDegree * totalLayerSize),
    nodeRowsOffset: sections.add(4 * nodeCount),
    rowNodesOffset: sections.add(4 * nodeCount),
    endOffset: sections.end,
  };
  const descriptor = encodeDescriptor(GraphField, {
    ...offsets,
    isManhattan: Number(transform.norm === MANHATTAN),
    uses4BitCodes: Number(uses4BitCodes),
    nodeCount,
    topLayer: layerSizes.length - 1,
    dimension,
    scale,
    projectedDimension,
    basisStride,
    recordStride,
    maxDegree,
    rowStride: storage.rowBytes,
    signBitCount: isPacked ? packedNode.signBitCount : 0,
    linkGroupsOffset: packedNode.linkGroupsOffset,
  });
  return { ...offsets, shape, maxDegree, recordStride, packedNode, layerSizes, descriptor };
}
