// Writes the sign bits and the terms of each link of a packed graph; link-estimates.ts defines them. They are computed from
// the two nodes' 8-bit codes, in 16-bit arithmetic.
import { sumFloat32Lanes } from "../shared/float32-lanes";
import { prefetchItems } from "./beam-search";
import { GRAPH_RECORD_HEADER_BYTES, LINK_GROUP_HEADER_BYTES, LINK_GROUP_SIZE } from "./constants";
import {
  codeCount,
  getLayerStart,
  getRecord,
  linkGroupsOffset,
  loadGraph,
  maxDegree,
  RECORD_SCALE,
  recordStride,
  records,
  signBitCount,
} from "./layout";
import { GROUP_TERMS, getLinkGroupStride } from "./link-estimates";

/** Differences of records are taken in this fraction of the larger step size: a power of two. */
const DIFFERENCE_STEPS = 8;

/** Eight codes of a record, multiplied by `DIFFERENCE_STEPS` and by `ratios`, which are 15-bit fractions. */
@inline
function loadScaledCodes(address: usize, ratios: v128): v128 {
  return i16x8.q15mulr_sat_s(i16x8.shl(v128.load8x8_s(address, GRAPH_RECORD_HEADER_BYTES), ctz(DIFFERENCE_STEPS)), ratios);
}

/** The bfloat16 nearest to the float32 with these `bits`, in the high 16 bits. */
@inline
function roundToBfloat16(bits: u32): u32 {
  return (bits + 0x8000) & 0xffff_0000;
}

/** Writes the sign bits of the link from `record` to `neighborRecord`, a byte in every 32 from `signs`. Returns its terms. */
function encodeLink(record: usize, neighborRecord: usize, signs: usize): u32 {
  const scale = load<f32>(record, RECORD_SCALE);
  const neighborScale = load<f32>(neighborRecord, RECORD_SCALE);
  const maxScale = max(max(scale, neighborScale), 1e-30);
  const ratios = i16x8.splat(((scale * 32_767) / maxScale) as i32 as i16);
  const neighborRatios = i16x8.splat(((neighborScale * 32_767) / maxScale) as i32 as i16);
  const ones = i16x8.splat(1);
  const signedCount = signBitCount;
  let squareSums = f32x4.splat(0);
  let magnitudeSums = i32x4.splat(0);
  let signedSums = magnitudeSums;
  for (let j = 0, count = codeCount; j < count; j += 8) {
    const codes = loadScaledCodes(record + j, ratios);
    const differences = i16x8.sub(loadScaledCodes(neighborRecord + j, neighborRatios), codes);
    squareSums = f32x4.add(squareSums, f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(differences, differences)));
    if (j >= signedCount) continue;
    const directions = v128.or(i16x8.shr_s(differences, 15), ones);
    magnitudeSums = i32x4.add(magnitudeSums, i32x4.dot_i16x8_s(differences, directions));
    signedSums = i32x4.add(signedSums, i32x4.dot_i16x8_s(codes, directions));
    store<u8>(signs + (j << 2), i16x8.bitmask(differences));
  }
  const unit = maxScale / (DIFFERENCE_STEPS as f32);
  const squareSum = sumFloat32Lanes(squareSums);
  const magnitudeSum = max<f32>(sumFloat32Lanes(f32x4.convert_i32x4_s(magnitudeSums)), 1);
  const factorBits = roundToBfloat16(reinterpret<u32>((unit * 2 * squareSum) / magnitudeSum));
  const signedSum = sumFloat32Lanes(f32x4.convert_i32x4_s(signedSums));
  const offset = unit * (unit * squareSum + reinterpret<f32>(factorBits) * signedSum);
  // The search reads the offset with the factor as its low bits, so the rounding allows for them.
  const lowBits = factorBits >> 16;
  const magnitudeBits = roundToBfloat16(max(reinterpret<u32>(abs(offset)), lowBits) - lowBits);
  return reinterpret<u32>(copysign(reinterpret<f32>(magnitudeBits | lowBits), offset));
}

/**
 * Completes the packed nodes from `start` up to `end` in `layer`, whose groups name their neighbors: copies their records
 * from the base layer, and encodes their links.
 */
export function encodeLinks(descriptor: usize, block: usize, scratch: usize, ef: i32, layer: i32, start: i32, end: i32): void {
  loadGraph(descriptor, block, scratch, ef);
  const layerStart = getLayerStart(layer);
  for (let node = start; node < end; node++) {
    const record = getRecord(layerStart + node);
    if (layer > 0) memory.copy(record, getRecord(node), linkGroupsOffset);
    for (let group = record + linkGroupsOffset, count = maxDegree; count > 0; count -= LINK_GROUP_SIZE) {
      prefetchItems(records, recordStride, linkGroupsOffset, group, LINK_GROUP_SIZE);
      for (let i = 0; i < LINK_GROUP_SIZE; i++) {
        const neighbor = load<i32>(group + (i << 2));
        const signs = group + LINK_GROUP_HEADER_BYTES + i;
        // An unused slot gets an infinite estimate.
        const terms = neighbor === node ? reinterpret<u32>(Infinity as f32) : encodeLink(record, getRecord(neighbor), signs);
        store<u32>(group + (i << 2), terms, GROUP_TERMS);
      }
      group += getLinkGroupStride();
    }
  }
}
