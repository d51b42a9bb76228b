// One file of each class, whose expected answers come from SciPy and scikit-learn (fixtures/expected.py).
// If one fails, fix the loader: never edit its fixture.
import { readdirSync, readFileSync } from "node:fs";
import { isSparse, loadIndex, loadModel, toDense } from "knnkit";
import { expect, test } from "vitest";
import { INPUT_FORMATS, queries } from "./cases/basic-inputs.ts";
import { isApproximate } from "./cases/indexes.ts";
import expected from "./fixtures/expected.json";

const DIRECTORY = new URL("fixtures/v1/", import.meta.url);
const INDEX_KINDS = ["BruteForce", "KdTree", "BallTree", "SparseIndex", "Hnsw", "Lsh"];
const ESTIMATOR_KINDS = readdirSync(DIRECTORY)
  .flatMap((fileName) => fileName.match(/^\w+(?=\.knn$)/) ?? [])
  .filter((kind) => !INDEX_KINDS.includes(kind));

const readKind = (kind) => readFileSync(new URL(`${kind}.knn`, DIRECTORY));
const matchClosely = (values) => values.map((value) => (typeof value === "number" ? expect.closeTo(value, 8) : value));

test.each(INDEX_KINDS)("a format 1 %s loads, finds SciPy's neighbors and accepts more points", (kind) => {
  const index = loadIndex(readKind(kind));
  const { ids, distances } = index.searchBatch(queries.points, 5);
  expect([index.kind, index.size]).toEqual([kind, 114]);
  if (isApproximate(kind)) {
    const getExpectedIds = (row) => expected.ids.slice(5 * row, 5 * row + 5);
    const foundIds = ids.filter((id, position) => getExpectedIds(Math.floor(position / 5)).includes(id));
    expect(foundIds.length).toBeGreaterThanOrEqual(27);
  } else expect([[...ids], [...distances]]).toEqual([expected.ids, matchClosely(expected.distances)]);
  expect([index.add(queries.points), index.search(queries.points[2], 1).ids[0]]).toEqual([120, 122]);
});

test.each(ESTIMATOR_KINDS)("a format 1 %s loads and gives the expected output", (kind) => {
  const estimator = loadModel(readKind(kind));
  const method = ["outlierFactors", "logDensity", "predict", "transform"].find((name) => estimator[name]);
  const output = estimator[method](queries[INPUT_FORMATS[kind] ?? "points"]);
  const values = isSparse(output) ? toDense(output).data : (output.data ?? output);
  expect([estimator.kind, [...values]]).toEqual([kind, matchClosely(expected[kind])]);
});
