// The bundled package in Chromium, and in a Node process of its own.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { toRows } from "@knnkit/core";
import { cosine, euclidean, innerProduct } from "@knnkit/metrics";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import { CHROMIUM } from "../../../scripts/chromium.ts";
import { generatePoints, scanExactly } from "../../indexes/test/reference";
import { device } from "./device";

const PACKAGE_DIRECTORY = join(import.meta.dirname, "..");
const IMPORTS = `import { BruteForce } from "@knnkit/indexes/brute"; import { createGpuSearcher } from "@knnkit/webgpu";`;

/** Bundles for browsers, where an import of the native package would fail. */
function bundleProgram(contents) {
  const stdin = { contents: IMPORTS + contents, resolveDir: PACKAGE_DIRECTORY };
  const tsconfig = join(PACKAGE_DIRECTORY, "../../tsconfig.json");
  return buildSync({ stdin, tsconfig, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text;
}

test.skipIf(!device)("Node loads the package webgpu, and exits even without close()", () => {
  const program = bundleProgram(`
    const gpu = await createGpuSearcher();
    console.log((await gpu.searchBatch(new BruteForce([[0, 0], [3, 4], [9, 9]]), [[3, 3]], 2)).ids.join());`);
  const options = { input: program, cwd: PACKAGE_DIRECTORY, encoding: "utf8", timeout: 100_000 };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe("1,0\n");
});

test.skipIf(!CHROMIUM)("Chromium returns a float64 scan's bits", async () => {
  const cases = [
    ["offset", euclidean, 1300, 33, 9, 10],
    ["duplicates", euclidean, 700, 3, 2, 3],
    ["nearTies", euclidean, 129, 5, 2, 10],
    ["zeros", cosine, 300, 7, 5, 10],
    ["skewed", innerProduct, 127, 67, 2, 1],
    // Enough values to refine on workers.
    ["normal", cosine, 130, 4100, 8, 128],
  ].map(([shape, metric, rowCount, dimension, queryCount, k]) => {
    const [points, queries] = [rowCount, queryCount].map((rows) => generatePoints(shape, rows, dimension, rows));
    const expected = toRows(queries).map((query) => scanExactly(toRows(points), metric, query, { k }));
    return { input: { points, queries, metric: metric.name, k }, expected };
  });
  const program = bundleProgram(`
    globalThis.searchAll = async (inputs) => {
      await using gpu = await createGpuSearcher({ workers: 1 });
      const batches = inputs.map(({ points, queries, metric, k }) => gpu.searchBatch(new BruteForce(points, { metric }), queries, k));
      const toPlain = ({ ids, distances }) => ({ ids: [...ids], distances: [...distances] });
      return (await Promise.all(batches)).map((batch) => Array.from(batch, toPlain));
    };`);

  const args = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--disable-quic"];
  await using browser = await chromium.launch({ executablePath: CHROMIUM, args });
  const page = await browser.newPage();
  // The headers isolate the page, which gives it shared memory.
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  await page.route("**/*", (route) => route.fulfill({ headers, contentType: "text/html", body: "" }));
  await page.goto("http://localhost/");
  await page.addScriptTag({ content: program, type: "module" });
  const workerStart = page.waitForEvent("worker", { timeout: 0 });
  const results = await page.evaluate(
    (inputs) => searchAll(inputs),
    cases.map(({ input }) => input),
  );
  expect(results).toEqual(cases.map(({ expected }) => expected));
  await workerStart;
});
