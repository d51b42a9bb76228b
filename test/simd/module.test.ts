import { BruteForce } from "@knnkit/indexes";
import { scanModule } from "@knnkit/kernels";
import { expect, inject, test } from "vitest";
import { generatePoints } from "../../packages/indexes/test/reference";

test(`this project's scans run on the ${inject("simd")} module`, () => {
  const compiled = [];
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      compiled.push(Buffer.from(bytes).toString("base64"));
      return new Module(bytes);
    },
  });
  new BruteForce(generatePoints("normal", 3000, 32, 1)).prepare().searchBatch(generatePoints("normal", 50, 32, 2), 3);
  const [relaxed, plain] = [scanModule.relaxed, scanModule.plain].map(({ base64 }) => compiled.includes(base64));
  expect({ relaxed, plain }).toEqual({ relaxed: false, plain: false, [inject("simd")]: true });
});
