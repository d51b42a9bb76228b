// The memory layout of inverted lists. They use the records, code blocks and tile of the scan: see scan/layout.ts.
//
// A transformed vector is centered and scaled in the input space, and then mapped to the code space: by projection onto
// principal directions, or else by padding. Each space has a scan descriptor, and one of them is loaded at a time.
//
// The code blocks of the code space hold the centroids and then the lists, each of which starts a block. A row is in
// one list or in two, with the same codes:
//
//   positions        | centroids | list 0 | padding | list 1 | padding | ...
//   position rows    |           | u32 .. |         | u32 .. |
//   other lists      |           | u16 .. |         | u16 .. |              its own list, if a row is in no other
//
// With a projection, each row also has a rescoring record of its whole vector:
//
//   | scale f32 | squared norm f32 | int8 codes, padded to 8 bytes |
//
// Scratch memory:
//
//   | the input space's | the code space's | code vectors f32 | tail energies f32 | centroid keys × 4 | the caller's |
import { getQueryState, layOutScratch, loadDescriptor } from "../scan/layout";
import { readAddress, readFloat, readInteger } from "../shared/descriptor";
import { IvfField } from "./constants";

// The fields of the descriptor, as IvfField documents them, with addresses in place of offsets.
export let listCount = 0;
export let codeDimension = 0;
export let rescoringRecordBytes: usize = 0;
export let quantizationStep: f32 = 0;
export let listRanges: usize = 0;
export let positionRows: usize = 0;
export let otherLists: usize = 0;
export let rescoringRecords: usize = 0;
let inputDescriptor: usize = 0;
let codeDescriptor: usize = 0;
let blockAddress: usize = 0;

/** Scratch: the vectors of one call, in the code space. */
export let codeVectors: usize = 0;
/** Scratch: the squared norm that each of them loses in the projection. */
export let tailEnergies: usize = 0;
/** Scratch: the keys of the centroids, for each of a tile's four vectors. */
let centroidKeys: usize = 0;
let inputScratch: usize = 0;
let codeScratch: usize = 0;
let stateCount = 0;

/** Rounds a size up to whole cache lines. */
@inline
export function alignToCacheLine(bytes: usize): usize {
  return (bytes + 63) & ~63;
}

/** Whether the code space is a projection. */
@inline
export function isProjected(): bool {
  return rescoringRecordBytes !== 0;
}

/** The address of the vector with this index, in an array of vectors of the code space. */
@inline
export function getCodeVector(vectors: usize, index: i32): usize {
  return vectors + ((index * codeDimension) << 2);
}

/** The address of the centroid keys of the vector in this slot of a tile. One line of padding follows them. */
@inline
export function getCentroidKeys(slot: i32): usize {
  return centroidKeys + slot * alignToCacheLine((listCount << 2) + 64);
}

/** Loads the scan descriptor of the input space. Returns the end of its scratch memory. */
export function selectInputSpace(): usize {
  loadDescriptor(inputDescriptor, blockAddress);
  return alignToCacheLine(layOutScratch(inputScratch, isProjected() ? stateCount : 1, 0));
}

/** Loads the scan descriptor of the code space. Returns the end of its scratch memory. */
export function selectCodeSpace(): usize {
  loadDescriptor(codeDescriptor, blockAddress);
  return alignToCacheLine(layOutScratch(codeScratch, stateCount, 0));
}

/** The query state in this slot of the tile of vectors from `first`. Slots past `count` repeat the last vector. */
@inline
export function getSlotState(first: i32, slot: i32, count: i32): usize {
  return getQueryState(min(first + slot, count - 1));
}

/** Loads a descriptor, selects the code space, and lays out scratch memory for `vectorCount` vectors. Returns its end. */
export function loadLists(descriptor: usize, block: usize, scratch: usize, vectorCount: i32): usize {
  blockAddress = block;
  inputDescriptor = descriptor + readAddress(descriptor, IvfField.inputDescriptorOffset);
  codeDescriptor = descriptor + readAddress(descriptor, IvfField.codeDescriptorOffset);
  listCount = readInteger(descriptor, IvfField.listCount);
  codeDimension = readInteger(descriptor, IvfField.codeDimension);
  rescoringRecordBytes = readAddress(descriptor, IvfField.rescoringRecordBytes);
  quantizationStep = readFloat(descriptor, IvfField.quantizationStep) as f32;
  listRanges = block + readAddress(descriptor, IvfField.listRangesOffset);
  positionRows = block + readAddress(descriptor, IvfField.positionRowsOffset);
  otherLists = block + readAddress(descriptor, IvfField.otherListsOffset);
  rescoringRecords = block + readAddress(descriptor, IvfField.rescoringRecordsOffset);
  stateCount = vectorCount;
  inputScratch = scratch;
  codeScratch = selectInputSpace();
  codeVectors = selectCodeSpace();
  tailEnergies = getCodeVector(codeVectors, vectorCount);
  centroidKeys = alignToCacheLine(tailEnergies + (vectorCount << 2));
  return getCentroidKeys(4);
}
