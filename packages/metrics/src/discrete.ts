// Distances that count coordinates.
import type { Matrix } from "@knnkit/core";
import { createValueError, getTypedArrayName } from "@knnkit/core/internal";
import { BIT_HAMMING, HAMMING, JACCARD } from "@knnkit/kernels";
import { createIdentityTransform, defineMetric, defineNorm, type Metric } from "./metric";

/** The fraction of coordinates that differ. */
export const hamming: Metric = /* @__PURE__ */ defineNorm({ name: "hamming" }, HAMMING, (a, b) => {
  let unequalCount = 0;
  for (let j = 0; j < a.length; j++) unequalCount += Number(a[j] !== b[j]);
  return unequalCount / Math.max(a.length, 1);
});

/** 1 − |A ∩ B| / |A ∪ B|, where a set holds the coordinates that are not zero. Two empty sets are at distance 0. */
export const jaccard: Metric = /* @__PURE__ */ defineNorm({ name: "jaccard" }, JACCARD, (a, b) => {
  let symmetricDifferenceSize = 0;
  let unionSize = 0;
  for (let j = 0; j < a.length; j++) {
    const inA = Number(a[j] !== 0);
    const inB = Number(b[j] !== 0);
    symmetricDifferenceSize += inA ^ inB;
    unionSize += inA | inB;
  }
  return symmetricDifferenceSize / Math.max(unionSize, 1);
});

function validateBytes({ data, cols }: Matrix, parameter: string): void {
  if (getTypedArrayName(data) === "Uint8Array") return;
  for (let index = 0; index < data.length; index++) {
    if (data[index] === (data[index] & 255)) continue;
    const location = { parameter, row: Math.floor(index / cols), column: index % cols };
    throw createValueError(location, "an integer in 0..255 (8 packed bits) for bitHamming", data[index], "number");
  }
}

/** The number of unequal bits between two vectors of packed bits. Each coordinate is a byte: an integer in 0..255. */
export const bitHamming: Metric = /* @__PURE__ */ defineMetric({
  spec: { name: "bitHamming" },
  formula: BIT_HAMMING,
  createTransform: (dimension) => createIdentityTransform(BIT_HAMMING, dimension),
  validatePoints: validateBytes,
  distance(a, b): number {
    let unequalCount = 0;
    for (let j = 0; j < a.length; j++) {
      // Population count of a byte: sums of 2 bits, then of 4, then of 8.
      let bits = a[j] ^ b[j];
      bits -= (bits >> 1) & 0x55;
      bits = (bits & 0x33) + ((bits >> 2) & 0x33);
      unequalCount += (bits + (bits >> 4)) & 0x0f;
    }
    return unequalCount;
  },
});
