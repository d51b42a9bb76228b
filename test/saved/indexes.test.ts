// Indexes that the released build saved. If one fails, fix the loader: never regenerate or edit its fixture.
import { BallTree, BruteForce, Hnsw, KdTree, Lsh, loadIndex, SparseIndex } from "knnkit";
import { expect, test } from "vitest";
import { generateIndexInputs, INDEX_CASES, isApproximate, K } from "./cases/indexes.ts";
import { computeWeightedManhattan } from "./cases/inputs.ts";
import { readExpected, readFixture } from "./fixture-files.ts";
import { computeRecall, computeReferenceDistances, sortIdsByDistance } from "./reference-scan.ts";

const INDEX_CLASSES = { BruteForce, KdTree, BallTree, SparseIndex, Hnsw, Lsh };
const EXPECTED = readExpected("indexes");
/** A rebuilt graph or hash table differs from the saved one. This is 3 standard errors of a recall of 0.95 on 300 ids. */
const RECALL_TOLERANCE = 0.04;

const getTargetRecall = ({ options, updates }) =>
  updates.findLast(({ recall }) => recall)?.recall ?? options.recall ?? 0.95;

const searchExactly = (index, queries, k) =>
  isApproximate(index.kind) ? index.searchExactly(queries, k) : index.searchBatch(queries, k);

/** Asserts that `neighbors` are the `k` nearest, given the reference distance to every id. */
function expectExactNeighbors(neighbors, distances, k) {
  const expectedIds = sortIdsByDistance(distances).slice(0, k);
  expect([...neighbors.ids]).toEqual(expectedIds);
  const errors = expectedIds.map(
    (id, rank) => Math.abs(neighbors.distances[rank] - distances[id]) / (1 + Math.abs(distances[id])),
  );
  expect(Math.max(0, ...errors)).toBeLessThan(1e-10);
}

function expectOptions(index, indexCase) {
  const { kind, options, rowCount } = indexCase;
  const fixedBudget = options.ef ?? options.probes;
  if (isApproximate(kind)) expect(index.recall).toBe(getTargetRecall(indexCase));
  if (fixedBudget) expect(index.effortFor(K)).toBe(fixedBudget);
  if (!options.leafSize) return;
  const nodes = index.nodes();
  expect(nodes.filter(({ children }) => !children).length).toBeGreaterThanOrEqual(rowCount / options.leafSize / 2);
  if (options.split !== "cyclic") return;
  for (const { children, axis, depth } of nodes) if (children) expect(axis).toBe(depth % index.cols);
}

function expectContent(index, indexCase, { rowsById, queries }, referenceDistances) {
  const { kind, name, options } = indexCase;
  const size = rowsById.filter(Boolean).length;
  expect([index.kind, index.size, index.nextId]).toEqual([kind, size, rowsById.length]);
  expect(index.cols).toBe(rowsById.length > 0 ? queries[0].length : 0);

  // The distance from one query to every row shows that no row or id has changed.
  const [allNeighbors] = searchExactly(index, [queries[0]], size + 1);
  expectExactNeighbors(allNeighbors, referenceDistances[0], size);

  if (isApproximate(kind)) {
    // Calibration may exceed the target by any amount, and a rebuilt index need not.
    const recall = Math.min(EXPECTED[name].recall, (options.ef ?? options.probes) ? 1 : getTargetRecall(indexCase));
    expect(computeRecall(index, queries, referenceDistances, K)).toBeGreaterThanOrEqual(recall - RECALL_TOLERANCE);
  } else {
    for (const [row, neighbors] of [...index.searchBatch(queries, K)].entries()) {
      expectExactNeighbors(neighbors, referenceDistances[row], K);
    }
  }
  expectOptions(index, indexCase);
}

test.for(INDEX_CASES)("format 1 index $name loads, saves again and accepts updates", (indexCase) => {
  const { kind, name, metric } = indexCase;
  const loadOptions = metric.name === "custom" ? { metric: computeWeightedManhattan } : {};
  const inputs = generateIndexInputs(indexCase);
  const referenceDistances = computeReferenceDistances(metric, inputs);

  const index = loadIndex(readFixture("indexes", name), loadOptions);
  expectContent(index, indexCase, inputs, referenceDistances);
  expectContent(INDEX_CLASSES[kind].fromBytes(index.toBytes(), loadOptions), indexCase, inputs, referenceDistances);

  const rowsById = [...inputs.rowsById, ...inputs.queries.slice(0, 3)];
  expect(index.add(inputs.queries.slice(0, 3))).toBe(inputs.rowsById.length);
  const removedId = rowsById.findIndex(Boolean);
  index.remove(removedId);
  const updated = { ...inputs, rowsById: rowsById.with(removedId, undefined), queries: inputs.queries.slice(1, 2) };
  const [neighbors] = searchExactly(index, updated.queries, K);
  expectExactNeighbors(neighbors, computeReferenceDistances(metric, updated)[0], K);
});

test.for(INDEX_CASES.filter(({ name }) => name.endsWith("-segments")))(
  "fromBytes() loads format 1 index $name",
  (indexCase) => {
    const { kind, name, metric } = indexCase;
    const inputs = generateIndexInputs(indexCase);
    const index = INDEX_CLASSES[kind].fromBytes(readFixture("indexes", name), { metric: metric.create?.() });
    expectContent(index, indexCase, inputs, computeReferenceDistances(metric, inputs));
  },
);

test("loadIndex() requires the metric function of a format 1 index", () => {
  expect(() => loadIndex(readFixture("indexes", "BallTree-custom"))).toThrow(
    expect.objectContaining({ name: "LoadError", fault: "needs-function" }),
  );
});
