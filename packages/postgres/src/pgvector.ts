// What pgvector supports, and its wire format.
import { checkChoice, checkInteger, type Matrix, rowOf, type Vector } from "@knnkit/core";
import { createRangeError, formatLocation } from "@knnkit/core/internal";
import { type CollectionSettings, isApproximate } from "@knnkit/store/internal";

const OPERATORS = {
  euclidean: { operator: "<->", operatorClass: "vector_l2_ops" },
  cosine: { operator: "<=>", operatorClass: "vector_cosine_ops" },
  innerProduct: { operator: "<#>", operatorClass: "vector_ip_ops" },
  manhattan: { operator: "<+>", operatorClass: "vector_l1_ops" },
};

const MAX_DIMENSIONS = 16_000;
const MAX_HNSW_DIMENSIONS = 2000;
/** pgvector sums squares in float32, which overflows above this norm. */
const MAX_NORM = 1e18;
/** Below this norm the squares underflow, and pgvector's cosine is NaN. */
const MIN_COSINE_NORM = 1e-15;
const HEADER_BYTES = 4;

/** The distance operator and the HNSW operator class for the settings. Throws if pgvector cannot serve them. */
export function getOperators(settings: CollectionSettings): { operator: string; operatorClass: string } {
  const [maxDimensions, reason] = isApproximate(settings)
    ? [MAX_HNSW_DIMENSIONS, "pgvector's limit for an HNSW index; omit recall for more"]
    : [MAX_DIMENSIONS, "pgvector's limit"];
  checkInteger("dimensions", settings.dimensions, 1, maxDimensions, reason);
  return OPERATORS[checkChoice("metric", settings.metric, Object.keys(OPERATORS) as (keyof typeof OPERATORS)[])];
}

/** Throws if pgvector's distance would be NaN or infinite for a row of `vectors`. */
export function checkNorms(vectors: Matrix, { metric }: CollectionSettings): void {
  const minNorm = metric === "cosine" ? MIN_COSINE_NORM : 0;
  for (let row = 0; row < vectors.rows; row++) {
    let squareSum = 0;
    for (const value of rowOf(vectors, row)) squareSum += value * value;
    const norm = Math.sqrt(squareSum);
    if (norm >= minNorm && norm <= MAX_NORM) continue;
    const expectation = `a norm in ${minNorm}..${MAX_NORM.toExponential()} for pgvector's ${metric} distance; got ${norm}`;
    throw createRangeError("out-of-range", (location) => `${formatLocation(location)} must have ${expectation}`, {
      parameter: "vector",
      row,
    });
  }
}

/** A vector as a binary parameter: its length as int16, an unused int16, and float32 values, all big-endian. */
export function encodeVector(vector: Vector): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES + Float32Array.BYTES_PER_ELEMENT * vector.length);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  view.setInt16(0, vector.length);
  for (let i = 0; i < vector.length; i++) view.setFloat32(HEADER_BYTES + Float32Array.BYTES_PER_ELEMENT * i, vector[i]);
  return bytes;
}
