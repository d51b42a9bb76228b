// Both accumulator widths of the int8 tile, whichever this CPU would choose, against a float64 scan.
import { createRandom, toMatrix, toRows } from "@knnkit/core";
import { INT8_CODES } from "@knnkit/kernels";
import { euclidean } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";
import { buildCodes } from "../src/exact/flat/build-codes";
import { FlatSegment } from "../src/exact/flat/flat-segment";
import { QuantizedCandidateGenerator } from "../src/exact/flat/quantized-candidate-generator";
import { collectResults, createParameters, scanExactly } from "./segment-search";

/** Rows at the limit of the overflow proof, for which the Cauchy–Schwarz inequality is an equality. */
function createExtremeRows(dimension) {
  const random = createRandom(dimension);
  const getSign = () => (random.uniform() < 0.5 ? -1 : 1);
  const patterns = [
    // Equal magnitudes all round the same way. At 384 dimensions each code is 13, and a lane sums to 32,448.
    () => 1,
    getSign,
    // The whole norm is in one lane.
    (j) => (j % 4 < 2 ? getSign() : 0),
    (j) => (j % 4 < 2 ? 0 : 1),
    // A few coordinates have the largest codes.
    (j) => Number(j < 2),
    (j) => Number(j >= dimension - 8),
    (j) => Number(j % 32 === 0),
    () => random.normal(),
  ];
  const rows = patterns.map((pattern) => Array.from({ length: dimension }, (_, j) => pattern(j)));
  return [1, -1, 1.01, -0.99, 0.9, 3].flatMap((factor) => rows.map((row) => row.map((value) => factor * value)));
}

describe.each([
  [16, 96],
  [16, 32],
  [32, 96],
])("with %i-bit accumulators and spans of %i words", (accumulatorBits, spanWordCount) => {
  test.each([48, 101, 128, 300, 384, 385, 770, 2000])(
    "extreme rows of %i dimensions get exact results",
    (dimension) => {
      const points = toMatrix(createExtremeRows(dimension));
      const segment = FlatSegment.buildFromMatrix(points, euclidean);
      const codes = buildCodes(segment.storage, {
        codeType: INT8_CODES,
        center: new Float64Array(dimension),
        inputScale: 1,
        spanWordCount,
      });
      segment.generator = new QuantizedCandidateGenerator(segment.storage, codes, accumulatorBits);
      // Eleven groups of four queries and three single ones.
      const queries = toMatrix(toRows(points).slice(1));
      // A radius fixes the threshold from the start, so an overflow in any lane would prune a true neighbor.
      for (const options of [{ k: 3 }, { radius: 0.02 * Math.sqrt(dimension) }]) {
        const parameters = createParameters(options);
        const results = collectResults((handler) => segment.search(queries, parameters, handler));
        expect(results).toEqual(toRows(queries).map((query) => scanExactly(points, euclidean, query, parameters)));
      }
    },
  );
});
