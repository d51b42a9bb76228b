// Writes the format 1 fixtures and their expected answers with the released build, commit 88473e8:
//
//   node test/saved/generate-fixtures.ts BUILT_CHECKOUT
//
// The output is deterministic, so a run changes only the files of new cases.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { getReleasedDirectory } from "../released/checkout.ts";
import { COMMAND_CASES, QUERY_TABLE, TRAINING_TABLE } from "./cases/command.ts";
import {
  getFitArguments,
  getLoadFunctions,
  INCREMENT_SAMPLES,
  MODEL_CASES,
  QUERY_SAMPLES,
  STEP_CASES,
  TRAINING_SAMPLES,
  UPDATE_SAMPLES,
} from "./cases/estimators.ts";
import { generateIndexInputs, INDEX_CASES, isApproximate, K } from "./cases/indexes.ts";
import { generateRows } from "./cases/inputs.ts";
import { computeOutputs, describeEstimator } from "./describe-estimator.ts";
import { getFixtureUrl } from "./fixture-files.ts";
import { computeRecall, computeReferenceDistances } from "./reference-scan.ts";

const releasedDirectory = getReleasedDirectory();
const importReleased = (name) => import(pathToFileURL(join(releasedDirectory, "packages", name, "dist/index.js")).href);
const knnkit = await importReleased("knnkit");
const { readContainer, writeContainer } = await importReleased("core");

function generateIndex(indexCase) {
  const { kind, metric, options, updates, prepare, layout, data, queryCount = 0 } = indexCase;
  const inputs = generateIndexInputs(indexCase);
  const index = new knnkit[kind](inputs.initialRows, {
    ...options,
    metric: metric.create?.(knnkit, metric) ?? metric.name,
  });
  for (const [position, { add, remove, recall }] of updates.entries()) {
    if (add) index.add(inputs.addedRows[position]);
    if (remove) index.remove(remove);
    if (recall) index.recall = recall;
  }
  for (const k of prepare) index.prepare({ k });
  for (const query of generateRows(data, queryCount, 3)) index.search(query, K);
  const bytes = index.toBytes();
  if (layout) {
    const { stored: _, ...segment } = readContainer(bytes, { [kind]: (content) => content }).parts.list[0].segment;
    assert.partialDeepStrictEqual(segment, layout, `the saved segment is ${JSON.stringify(segment)}`);
  }
  if (!isApproximate(kind)) return { bytes };
  const recall = computeRecall(index, inputs.queries, computeReferenceDistances(metric, inputs), K);
  return { bytes, expected: { recall } };
}

function createEstimator(kind, options) {
  if (kind !== "Pipeline") return new knnkit[kind](options);
  return knnkit.pipeline(...options.map((step) => createEstimator(...step)));
}

/** Keeps the expected answers independent of how a model treats rows that tie at the k-th distance. */
function assertNoTies(estimator, input) {
  if (estimator.kind === "Pipeline") {
    const transformed = estimator.steps.slice(0, -1).reduce((rows, step) => step.transform(rows), input);
    return assertNoTies(estimator.model, transformed);
  }
  const { index, k } = estimator.state;
  if (!index || !k || estimator.kind.startsWith("Radius")) return;
  for (const { distances } of index.searchBatch(input, k + 1)) {
    assert.ok(distances[k] - distances[k - 1] > 1e-9, `a query has a tie at the k-th distance, ${distances[k]}`);
  }
}

function generateEstimator(estimatorCase) {
  const { kind, steps, getOptions, input, notes, isIncremental, canPartialFit } = estimatorCase;
  const queries = QUERY_SAMPLES[input];
  const fitted = createEstimator(kind, steps ?? getOptions(knnkit));
  fitted.fit(...getFitArguments(estimatorCase, TRAINING_SAMPLES));
  if (isIncremental) fitted.partialFit(...getFitArguments(estimatorCase, INCREMENT_SAMPLES));
  const bytes = fitted.toBytes({ notes });
  const loaded = knnkit.loadModel(bytes, getLoadFunctions(estimatorCase, knnkit));
  const expected = describeEstimator(loaded, queries);
  assert.deepEqual(expected.outputs, computeOutputs(fitted, queries));
  assertNoTies(loaded, queries);
  if (!canPartialFit) return { bytes, expected };
  loaded.partialFit(...getFitArguments(estimatorCase, UPDATE_SAMPLES));
  assertNoTies(loaded, queries);
  return { bytes, expected: { ...expected, outputsAfterUpdate: computeOutputs(loaded, queries) } };
}

function runCommand(commandArguments, input) {
  const command = [join(releasedDirectory, "packages/knnkit/dist/cli.js"), ...commandArguments];
  const result = spawnSync(process.execPath, command, { input, encoding: "utf8" });
  assert.equal(result.status, 0, result.stderr);
  return result;
}

/** Lists one more neighbor than the model uses, to show that no query has a tie at the k-th distance. */
function assertNoTableTies(bytes, scratchPath) {
  const content = readContainer(bytes, { TableModel: (saved) => saved });
  content.voting.k++;
  writeFileSync(scratchPath, writeContainer("TableModel", content));
  for (const line of runCommand(["predict", scratchPath, "--neighbors"], QUERY_TABLE)
    .stdout.trim()
    .split("\n")
    .slice(1)) {
    const cells = line.split(",");
    assert.ok(cells.at(-1) - cells.at(-4) > 1e-9, `a query has a tie at the k-th distance: ${line}`);
  }
}

function generateTableModel({ trainArguments }) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "knnkit-"));
  const modelPath = join(directory.path, "model.knn");
  runCommand(["train", "-", "--out", modelPath, ...trainArguments], TRAINING_TABLE);
  const { stdout, stderr } = runCommand(["predict", modelPath, "--neighbors"], QUERY_TABLE);
  const evaluation = JSON.parse(runCommand(["evaluate", modelPath, "-", "--json"], QUERY_TABLE).stdout);
  const bytes = readFileSync(modelPath);
  assertNoTableTies(bytes, modelPath);
  return { bytes, expected: { predictions: stdout, warnings: stderr, evaluation } };
}

for (const [group, cases, generate] of [
  ["indexes", INDEX_CASES, generateIndex],
  ["models", MODEL_CASES, generateEstimator],
  ["steps", STEP_CASES, generateEstimator],
  ["command", COMMAND_CASES, generateTableModel],
]) {
  mkdirSync(getFixtureUrl(group, ""), { recursive: true });
  const lines = [];
  for (const fixtureCase of cases) {
    try {
      const { bytes, expected } = generate(fixtureCase);
      writeFileSync(getFixtureUrl(group, `${fixtureCase.name}.knn.gz`), gzipSync(bytes, { level: 9 }));
      if (expected) lines.push(`${JSON.stringify(fixtureCase.name)}:${JSON.stringify(expected)}`);
    } catch (error) {
      console.error(`${group}/${fixtureCase.name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  writeFileSync(getFixtureUrl(group, "expected.json"), `{\n${lines.join(",\n")}\n}\n`);
}
