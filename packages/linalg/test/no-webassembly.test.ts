import { afterEach, expect, test, vi } from "vitest";
import { createNormalRows } from "./matrices";

afterEach(() => vi.unstubAllGlobals());

async function computeAllResults() {
  vi.resetModules();
  const linalg = await import("@knnkit/linalg");
  const { hasKernels } = await import("@knnkit/kernels");
  const points = createNormalRows(203, 23);
  const covariance = linalg.covariance(points);
  const solved = ["inverse", "pseudoInverse", "cholesky", "symmetricEigen", "whitening"].map((name) =>
    linalg[name](covariance),
  );
  const results = [covariance, solved, linalg.multiply(points, covariance), linalg.principalDirections(points, 7)];
  return { kernels: hasKernels(), results };
}

test("every function gives the same bits without WebAssembly", async () => {
  const { kernels, results } = await computeAllResults();
  expect(kernels).toBe(true);
  vi.stubGlobal("WebAssembly", undefined);
  expect(await computeAllResults()).toEqual({ kernels: false, results });
});
