// The tests of models, pipelines and steps that the released build saved. If one fails, fix the loader: never
// regenerate or edit its fixture. Objects are matched as subsets, because a later release may add options.
import * as knnkit from "knnkit";
import { expect, test } from "vitest";
import {
  getFitArguments,
  getLoadFunctions,
  INCREMENT_SAMPLES,
  QUERY_SAMPLES,
  TRAINING_SAMPLES,
  UPDATE_SAMPLES,
} from "./cases/estimators.ts";
import { computeOutputs, describeEstimator } from "./describe-estimator.ts";
import { readExpected, readFixture } from "./fixture-files.ts";
import { withTolerance } from "./tolerance.ts";

/** A new model like that of `estimator`, fitted on every sample of the case after the same transformers. */
function fitAllSamples(estimatorCase, estimator) {
  const { constructor: Model, options } = estimator.model ?? estimator;
  const model = new Model(options);
  for (const samples of [
    TRAINING_SAMPLES,
    ...(estimatorCase.isIncremental ? [INCREMENT_SAMPLES] : []),
    UPDATE_SAMPLES,
  ]) {
    const [input, ...rest] = getFitArguments(estimatorCase, samples);
    model.partialFit(estimator.model ? estimator.transform(input) : input, ...rest);
  }
  return estimator.model ? knnkit.pipeline(...estimator.steps.with(-1, model)) : model;
}

/** Defines the tests of `cases`, whose fixtures are in `group`. */
export function defineEstimatorTests(group, cases) {
  const expectedByName = readExpected(group);

  test.for(cases)("format 1 $name loads, gives the released answers and saves again", (estimatorCase) => {
    const { name, kind, input, notes, canPartialFit } = estimatorCase;
    const { outputsAfterUpdate, ...expected } = withTolerance(expectedByName[name]);
    const bytes = readFixture(group, name);
    const functions = getLoadFunctions(estimatorCase, knnkit);
    const loaded = knnkit.loadWithNotes(bytes, functions);
    const reloaded = knnkit.loadWithNotes(loaded.model.toBytes({ notes: loaded.notes }), functions);
    expect([loaded.notes, reloaded.notes]).toEqual([notes, notes]);

    for (const estimator of [
      knnkit.loadModel(bytes, functions),
      Reflect.get(knnkit, kind).fromBytes(bytes, functions),
      reloaded.model,
    ]) {
      expect(describeEstimator(estimator, QUERY_SAMPLES[input])).toMatchObject(expected);
      if (!canPartialFit) continue;
      estimator.partialFit(...getFitArguments(estimatorCase, UPDATE_SAMPLES));
      // The released build kept the first k of "auto" and the first covariance. Voting models now estimate both again.
      const { options } = estimator.model ?? estimator;
      const isRefitted = kind !== "NearestCentroid" && (options?.k === "auto" || options?.metric === "mahalanobis");
      const outputs = computeOutputs(estimator, QUERY_SAMPLES[input]);
      if (!isRefitted) expect(outputs).toMatchObject(outputsAfterUpdate);
      else expect(outputs).toEqual(computeOutputs(fitAllSamples(estimatorCase, estimator), QUERY_SAMPLES[input]));
    }
  });

  test.for(cases.filter(({ functions }) => functions.some((name) => name !== "index")))(
    "loadModel() requires the functions of format 1 $name",
    ({ name }) => {
      expect(() => knnkit.loadModel(readFixture(group, name))).toThrow(
        expect.objectContaining({ name: "LoadError", fault: "needs-function" }),
      );
    },
  );
}
