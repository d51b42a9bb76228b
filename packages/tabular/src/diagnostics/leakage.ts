// Detects features that give the target away, by their values or by whether they have one.
import { createRandom, type Label } from "@knnkit/core";
import { crossPredict, KnnClassifier, KnnRegressor } from "@knnkit/models";
import { takeItems } from "../arrays";
import { computeScore, predictBaseline } from "../evaluation/scores";
import { type Feature, isPresent } from "../schema/features";
import type { TrainingSet } from "../schema/training-set";
import type { Finding } from "./diagnostic";

const SAMPLE_SIZE = 2000;
const MIN_ROW_COUNT = 20;
/**
 * A column leaks the target if it alone leaves less than this fraction of the baseline's error. A flag or a status with few
 * values that nearly equals the class is a copy of it with errors, whereas a measurement may well be a strong predictor.
 */
const MAX_ERROR_RATIO = { measurement: 0.02, flag: 0.2 };
/** A flag has at most this many values for each class. */
const MAX_FLAG_VALUES_PER_CLASS = 2;

/** Whether the nearest rows by `values` alone, which belong to the rows `indices`, remove most of the baseline's error. */
function determinesTarget(values: Float64Array, indices: Uint32Array, { task, targets }: TrainingSet): boolean {
  const actual = takeItems(targets, indices);
  const valueCount = new Set(values).size;
  if (valueCount < 2) return false;
  const model = task === "regression" ? new KnnRegressor({ k: 1 }) : new KnnClassifier({ k: 1 });
  const predictions = crossPredict(model, { data: values, rows: values.length, cols: 1 }, actual, {
    folds: "leave-one-out",
  });
  const error = 1 - computeScore(task, { actual, predicted: Array.from(predictions as ArrayLike<Label>) });
  const isFlag = task === "classification" && valueCount <= MAX_FLAG_VALUES_PER_CLASS * new Set(actual).size;
  const baselineError = 1 - computeScore(task, predictBaseline(task, actual, actual));
  return error < MAX_ERROR_RATIO[isFlag ? "flag" : "measurement"] * baselineError;
}

/** Samples rows: one of each group if there are enough groups, because any value that a group shares predicts its rows. */
function sampleRows({ rows, groups }: TrainingSet): Uint32Array {
  const order = createRandom().permutation(rows.length);
  const rowByGroup = new Map(groups ? Array.from(order, (row) => [groups[row], row]) : []);
  return (rowByGroup.size >= MIN_ROW_COUNT ? Uint32Array.from(rowByGroup.values()) : order).subarray(0, SAMPLE_SIZE);
}

function findLeak({ name: column, values }: Feature, sample: Uint32Array, trainingSet: TrainingSet): Finding[] {
  const presence = Float64Array.from(sample, (row) => Number(isPresent(values[row])));
  if (determinesTarget(presence, sample, trainingSet))
    return [{ code: "target-leakage", column, evidence: "presence" }];
  const isNumeric = values instanceof Float64Array;
  const indices = isNumeric ? sample.filter((row) => isPresent(values[row])) : sample;
  if (indices.length < Math.max(MIN_ROW_COUNT, sample.length / 2)) return [];
  const codes = new Map<unknown, number>();
  const encodeCategory = (value: unknown): number => codes.get(value) ?? codes.set(value, codes.size).size - 1;
  const data = Float64Array.from(indices, (row) => (isNumeric ? values[row] : encodeCategory(values[row])));
  return determinesTarget(data, indices, trainingSet) ? [{ code: "target-leakage", column, evidence: "value" }] : [];
}

/** Finds the features that alone determine the target. The time of a series, and the parts of a date, are always known. */
export function findTargetLeakage(
  trainingSet: TrainingSet,
  features: readonly Feature[],
  timeColumn?: string,
): Finding[] {
  const sample = sampleRows(trainingSet);
  if (sample.length < MIN_ROW_COUNT) return [];
  return features
    .filter(({ name, source }) => name !== timeColumn && (!source || source.part === "hours"))
    .flatMap((feature) => findLeak(feature, sample, trainingSet));
}
