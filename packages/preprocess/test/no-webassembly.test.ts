import { createRandom } from "@knnkit/core";
import { loadDigits } from "@knnkit/datasets";
import * as kernelBuild from "@knnkit/preprocess";
import { expect, onTestFinished, test, vi } from "vitest";

/** Normal values, with a zero row and a row whose squares underflow in float64. */
function createPoints(Type, rows, cols) {
  const random = createRandom();
  const data = Type.from(
    { length: rows * cols },
    (_, index) => random.normal() * ([0, 1e-200][Math.floor(index / cols)] ?? 1),
  );
  return { data, rows, cols };
}

test("the scalers and Pca give the same bits without WebAssembly", async () => {
  const inputs = [loadDigits().points, createPoints(Float32Array, 301, 7), createPoints(Float64Array, 20_001, 11)];
  inputs.push({ ...inputs[2], data: inputs[2].data.map((value) => 1.1 * Math.round(value)) });
  const transformAll = ({ StandardScaler, MinMaxScaler, Normalizer, Pca }) =>
    [StandardScaler, MinMaxScaler, Normalizer, Pca].flatMap((Transformer) =>
      inputs.map((points) => Buffer.from(new Transformer().fitTransform(points).data.buffer)),
    );
  const expected = transformAll(kernelBuild);
  vi.stubGlobal("WebAssembly", undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  vi.resetModules();
  const actual = transformAll(await import("@knnkit/preprocess"));
  expect(actual.map((bytes, i) => bytes.equals(expected[i]))).toEqual(expected.map(() => true));
});
