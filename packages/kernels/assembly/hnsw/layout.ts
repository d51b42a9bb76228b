// The memory layout of a graph. Nodes are numbered from the top layer down, so each layer is a prefix of the nodes.
//
//   record:          | scale f32 | squared norm f32 | codes, i8 or i4 × codeCount | padding |    vector ≈ scale × codes
//   neighbor lists:  | layer 0: u32 × maxDegree for each node | layer 1 | ... |    unused slots hold the node's own id
//   packed node:     | record | link group | ... |    in place of a record and a list; see link-estimates.ts
//   key:             | distance f32 | node u31 | is expanded u1 |                   a u64, from the high bits down
//   scratch:         | scaled vector | query codes | pending nodes | pending distances | beam | link candidates |
//                    | expanded nodes | visited bits | lookup tables | link estimates | frontier |
//
// A compact graph has a record for each node, and the lists. A packed graph has the packed nodes of layer 0, then those of
// layer 1, and so on. Every graph is built compact.
//
// 4-bit codes are stored plus 8. Of each 32, the n-th group of eight is the n-th nibble of eight uint16.
//
// Every exported kernel starts with (descriptor, block, scratch, ef), and passes them to `loadGraph`.
import { readAddress, readFloat, readInteger } from "../shared/descriptor";
import { GraphField, LAYER_SHIFT, LINK_GROUP_SIZE } from "./constants";

/** Offset in a record, float32: the value of one step of a code. */
export const RECORD_SCALE = 0;
/** Offset in a record, float32: the squared norm, with a fraction of what a projection leaves out. */
export const RECORD_SQUARED_NORM = 4;
/** The most nodes that one step of a search expands. */
export const MAX_EXPANDED_COUNT = 8;
/** The buckets of the frontier: a power of two. */
export const FRONTIER_BUCKET_COUNT = 8192;
const FRONTIER_ENTRIES_PER_EF = 256;
const MIN_FRONTIER_CAPACITY = 4096;
const MAX_FRONTIER_CAPACITY = 524_288;

// The fields of the loaded descriptor, with addresses in place of offsets. `GraphField` describes them.
export let isManhattan = false;
export let uses4BitCodes = false;
export let nodeCount = 0;
export let topLayer = 0;
export let dimension = 0;
export let scale: f64 = 1;
export let projectedDimension = 0;
export let basisStride: usize = 0;
export let recordStride: usize = 0;
export let maxDegree = 0;
export let signBitCount = 0;
export let linkGroupsOffset: usize = 0;
export let rotation: usize = 0;
export let rowStride: usize = 0;
export let center: usize = 0;
export let basis: usize = 0;
export let records: usize = 0;
export let neighborLists: usize = 0;
export let nodeRows: usize = 0;
export let rowNodes: usize = 0;
/** The number of codes in a node's record: a multiple of 8, or of 16 in a packed graph. */
export let codeCount = 0;

/** Scratch: a centered and scaled vector, float32, followed by space for another. */
export let scaledVector: usize = 0;
/** Scratch: the int16 codes of the vector that distances are taken from. In a build, that is a node. */
export let queryCodes: usize = 0;
/** Scratch: the uint32 nodes whose distances are computed next. */
export let pendingNodes: usize = 0;
/** Scratch: their float32 distances. */
export let pendingDistances: usize = 0;
/** Scratch: the keys of the nearest nodes so far, ascending. */
export let beam: usize = 0;
/** Scratch: the keys that a node's links are selected from, ascending. */
export let linkCandidates: usize = 0;
/** Scratch: the uint32 nodes that the current step expands. */
export let expandedNodes: usize = 0;
/** Scratch: a bit for each node whose distance has been computed. */
export let visitedBits: usize = 0;
/** Scratch of a packed graph: for each four coordinates of the query, their uint8 dot products with 16 sign patterns. */
export let lookupTables: usize = 0;
/** Scratch of a packed graph: the float32 estimates of one group of links. */
export let linkEstimates: usize = 0;
/** Scratch of a packed graph: the nodes that may be expanded next; see frontier.ts. */
export let frontier: usize = 0;
/** The most entries in `frontier`. */
export let frontierCapacity = 0;

/** Rounds up to the 8 codes that are processed at a time. */
@inline
export function padCodeCount(count: i32): i32 {
  return (count + 7) & ~7;
}

/** The address of a node's record. */
@inline
export function getRecord(node: u32): usize {
  return records + node * recordStride;
}

/** The number of nodes in a layer. */
@inline
export function getLayerSize(layer: i32): i32 {
  return nodeCount >> (LAYER_SHIFT * layer);
}

/** The total size of the layers below `layer`. */
export function getLayerStart(layer: i32): i32 {
  let start = 0;
  for (let lower = 0; lower < layer; lower++) start += getLayerSize(lower);
  return start;
}

/** The address of a layer's neighbor lists. */
@inline
export function getLayerLists(layer: i32): usize {
  return getNeighborList(neighborLists, getLayerStart(layer));
}

/** The address of a node's neighbor list among a layer's `lists`. */
@inline
export function getNeighborList(lists: usize, node: u32): usize {
  return lists + ((node * maxDegree) << 2);
}

/** The key of the `i`-th pending node, once its distance is computed. */
@inline
export function getPendingKey(i: i32): u64 {
  return ((load<u32>(pendingDistances + (i << 2)) as u64) << 32) | ((load<u32>(pendingNodes + (i << 2)) << 1) as u64);
}

/** The distance of a key. */
@inline
export function getKeyDistance(key: u64): f32 {
  return reinterpret<f32>((key >> 32) as u32);
}

/** The node of a key. */
@inline
export function getKeyNode(key: u64): u32 {
  return (key as u32) >> 1;
}

/** Loads a descriptor, and lays out `scratch` for a beam of `ef` nodes. Returns the end of the scratch memory. */
export function loadGraph(descriptor: usize, block: usize, scratch: usize, ef: i32): usize {
  isManhattan = readInteger(descriptor, GraphField.isManhattan) !== 0;
  uses4BitCodes = readInteger(descriptor, GraphField.uses4BitCodes) !== 0;
  nodeCount = readInteger(descriptor, GraphField.nodeCount);
  topLayer = readInteger(descriptor, GraphField.topLayer);
  dimension = readInteger(descriptor, GraphField.dimension);
  scale = readFloat(descriptor, GraphField.scale);
  projectedDimension = readInteger(descriptor, GraphField.projectedDimension);
  basisStride = readAddress(descriptor, GraphField.basisStride);
  recordStride = readAddress(descriptor, GraphField.recordStride);
  maxDegree = readInteger(descriptor, GraphField.maxDegree);
  signBitCount = readInteger(descriptor, GraphField.signBitCount);
  linkGroupsOffset = readAddress(descriptor, GraphField.linkGroupsOffset);
  rotation = block + readAddress(descriptor, GraphField.rotationOffset);
  rowStride = readAddress(descriptor, GraphField.rowStride);
  center = block + readAddress(descriptor, GraphField.centerOffset);
  basis = block + readAddress(descriptor, GraphField.basisOffset);
  records = block + readAddress(descriptor, GraphField.recordsOffset);
  neighborLists = block + readAddress(descriptor, GraphField.neighborListsOffset);
  nodeRows = block + readAddress(descriptor, GraphField.nodeRowsOffset);
  rowNodes = block + readAddress(descriptor, GraphField.rowNodesOffset);
  codeCount = uses4BitCodes ? (dimension + 31) & ~31 : padCodeCount(projectedDimension ? projectedDimension : dimension);
  if (signBitCount) codeCount = (dimension + 15) & ~15;

  const listBytes = (padCodeCount(max(ef, MAX_EXPANDED_COUNT * maxDegree)) + 16) << 2;
  scaledVector = scratch;
  queryCodes = scaledVector + (padCodeCount(dimension + 32) << 3);
  pendingNodes = queryCodes + (padCodeCount(dimension + 32) << 1);
  pendingDistances = pendingNodes + listBytes;
  beam = pendingDistances + listBytes;
  linkCandidates = beam + 2 * listBytes;
  expandedNodes = linkCandidates + 2 * listBytes;
  visitedBits = expandedNodes + (MAX_EXPANDED_COUNT << 2);
  lookupTables = (visitedBits + (nodeCount >> 3) + 8 + 15) & ~15;
  linkEstimates = lookupTables + (signBitCount << 2);
  frontier = linkEstimates + (LINK_GROUP_SIZE << 2);
  frontierCapacity = signBitCount ? min(FRONTIER_ENTRIES_PER_EF * ef, MAX_FRONTIER_CAPACITY) + MIN_FRONTIER_CAPACITY : 0;
  return frontier + (signBitCount ? 5 * FRONTIER_BUCKET_COUNT + (frontierCapacity << 3) : 0);
}

/** The bytes of scratch memory that the other kernels need for a beam of `ef` nodes. */
export function getScratchByteLength(descriptor: usize, ef: i32): usize {
  return loadGraph(descriptor, 0, 0, ef);
}
