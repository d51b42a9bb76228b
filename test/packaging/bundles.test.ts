// The size that one import adds to a bundle, minified and gzipped.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, inject, test } from "vitest";

test.each([
  ["euclidean", "@knnkit/metrics", 1700],
  ["KdTree", "@knnkit/indexes/kdtree", 62_000],
  ["KnnClassifier", "@knnkit/models/classifier", 108_000],
])("%s from %s takes under %i bytes, and bundles without a warning", async (name, specifier, maxBytes) => {
  const stdin = {
    contents: `export { ${name} } from "${specifier}";`,
    resolveDir: join(inject("tempDirectory"), "user"),
  };
  const { outputFiles, warnings } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  expect(warnings).toEqual([]);
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThan(maxBytes);
});
