// Fits the expansion of feature-map.ts.
import { createMatrix, type Label, type Matrix, type Random, takeRows } from "@knnkit/core";
import { encodeLabels } from "@knnkit/core/internal";
import { RankScaler, TargetEncoder } from "@knnkit/preprocess";
import { computeColumnMoments } from "@knnkit/preprocess/internal";
import type { FoldAssignment } from "../model-selection/folds";
import { createRange } from "../neighbors/rows";
import { decodePredictions, type EncodedTargets, isEncodedLabels } from "../targets";
import { type AdditiveFold, type AdditiveModels, fitAdditiveModels, type Ramp } from "./additive-model";
import {
  computeFeatureOffsets,
  type FeatureMap,
  FeatureReader,
  type Indicator,
  takeCells,
  takeColumns,
} from "./feature-map";

/** The additive model takes cubic time in its terms, so it has at most this many for numbers, and as many indicators. */
const MAX_TERM_COUNT = 300;
/** The number of linear pieces in the effect of a number. */
const MAX_SEGMENT_COUNT = 5;

/** The rows that the metrics and the additive model are learned from. */
const MAX_SAMPLE_SIZE = 20_000;

/** The rows that a feature map is fitted on. */
export interface FeatureTrainingData {
  readonly points: Matrix<Float64Array>;
  readonly targets: EncodedTargets;
  /** The folds of cross-fitting. */
  readonly assignment: FoldAssignment;
  /** The rows that the additive model and the metrics are learned from. They include rows of every fold. */
  readonly sampleRows: Uint32Array;
}

/** Returns the data of rows that are in the folds `foldLabels`, which may be any numbers. */
export function createFeatureTrainingData(
  points: Matrix<Float64Array>,
  targets: EncodedTargets,
  foldLabels: Uint32Array,
  random: Random,
): FeatureTrainingData {
  const { codes: foldIds, labels } = encodeLabels(foldLabels, "folds");
  const firstRows = labels.map((_, fold) => foldIds.indexOf(fold));
  const sampleRows = Uint32Array.from(new Set([...firstRows, ...random.sample(points.rows, MAX_SAMPLE_SIZE)]));
  return { points, targets, assignment: { foldIds, foldCount: labels.length }, sampleRows };
}

/** Two classes need one encoding, because their frequencies sum to 1. */
export function countEncodings(targets: EncodedTargets): number {
  return isEncodedLabels(targets) && targets.labels.length > 2 ? targets.labels.length : 1;
}

/** Gives indicators to whole columns, those with the fewest categories first, up to `MAX_TERM_COUNT` in all. */
function listIndicators(columns: readonly number[], categoryLists: readonly (readonly unknown[])[]): Indicator[] {
  const indicators: Indicator[] = [];
  for (const i of [...columns.keys()].sort((a, b) => categoryLists[a].length - categoryLists[b].length)) {
    if (indicators.length + categoryLists[i].length > MAX_TERM_COUNT) break;
    for (const category of categoryLists[i]) indicators.push({ column: columns[i], category: category as number });
  }
  return indicators;
}

/** Lists, for each column of `values`, one ramp over its whole range and one between each pair of adjacent quantiles. */
function listRamps(values: Matrix<Float64Array>, getFeature: (column: number) => number, segmentCount: number): Ramp[] {
  const { deviation } = computeColumnMoments(values);
  const fractions = Array.from({ length: segmentCount + 1 }, (_, i) => i / segmentCount);
  return Array.from(deviation).flatMap((columnDeviation, column) => {
    const feature = getFeature(column);
    const sorted = takeColumns(values, [column]).data.sort();
    const knots = [...new Set(fractions.map((fraction) => sorted[Math.round(fraction * (sorted.length - 1))]))];
    if (knots.length < 2 || !(columnDeviation > 0)) return [];
    const [low, high] = [knots[0], knots[knots.length - 1]];
    const segments = knots.slice(1).map((knot, i) => ({ feature, low: knots[i], high: knot, height: 1 }));
    return [
      { feature, low, high, height: (high - low) / (2 * columnDeviation) },
      ...(knots.length > 2 ? segments : []),
    ];
  });
}

function readAdditiveFold(reader: FeatureReader, targets: EncodedTargets, rows: Uint32Array): AdditiveFold {
  const terms = createMatrix(reader.terms.length, rows.length);
  const outputs = createMatrix(countEncodings(targets), rows.length);
  // The additive model serves only as a coordinate, so an offset of the target is irrelevant, and would only be penalized.
  const offset = isEncodedLabels(targets) ? 0 : targets.data[0];
  rows.forEach((row, i) => {
    reader.readRow(row);
    for (let term = 0; term < terms.rows; term++) terms.data[term * rows.length + i] = reader.terms[term];
    if (!isEncodedLabels(targets)) outputs.data[i] = targets.data[row] - offset;
    else if (outputs.rows === 1) outputs.data[i] = targets.codes[row];
    else outputs.data[targets.codes[row] * rows.length + i] = 1;
  });
  return { terms, outputs };
}

/** A feature map, with the reader of the cross-fitted features of its training rows. */
export interface FittedFeatures {
  readonly map: FeatureMap;
  readonly reader: FeatureReader;
  /** The ridge penalty of the additive model. */
  readonly penalty: number;
}

function fitEncodings(
  { points, targets, assignment }: FeatureTrainingData,
  categoricalColumns: readonly number[],
): { targetEncoder?: TargetEncoder; encodings?: Matrix } {
  if (categoricalColumns.length === 0) return {};
  const task = isEncodedLabels(targets) ? "classification" : "regression";
  const targetEncoder = new TargetEncoder({ task, folds: assignment.foldCount });
  const labels = decodePredictions(targets) as ArrayLike<Label>;
  const encodings = targetEncoder.fitTransform(takeCells(points, categoricalColumns), labels, {
    groups: assignment.foldIds,
  });
  return { targetEncoder, encodings };
}

/** Completes `partialMap` with an additive model. */
function addAdditiveModel(
  partialMap: Omit<FeatureMap, "coefficients">,
  { points, targets, assignment: { foldIds, foldCount }, sampleRows }: FeatureTrainingData,
  encodings: Matrix | undefined,
  fixedPenalty?: number,
): FittedFeatures {
  const coefficients = createMatrix(countEncodings(targets), partialMap.ramps.length + 1);
  const map = { ...partialMap, coefficients };
  // The reader gives the terms from which the models are fitted, and predicts 0 until then.
  let models: AdditiveModels | undefined;
  const getCoefficients = (row: number): Matrix<Float64Array> => models?.foldModels[foldIds[row]] ?? coefficients;
  const reader = new FeatureReader(map, points, { encodings, getCoefficients });
  const foldRows = Array.from({ length: foldCount }, (_, fold) => sampleRows.filter((row) => foldIds[row] === fold));
  models = fitAdditiveModels(
    foldRows.map((rows) => readAdditiveFold(reader, targets, rows)),
    fixedPenalty,
  );
  coefficients.data.set(models.fullModel.data);
  return { map, reader, penalty: models.penalty };
}

/** Fits the parts of `features` that depend on the targets again, on `data`, which must have rows of every class. */
export function refitFeatureMap({ map, penalty }: FittedFeatures, data: FeatureTrainingData): FittedFeatures {
  const { targetEncoder, encodings } = fitEncodings(data, map.categoricalColumns);
  return addAdditiveModel({ ...map, targetEncoder }, data, encodings, penalty);
}

/** Fits a feature map. */
export function fitFeatureMap(data: FeatureTrainingData, categoricalColumns: readonly number[]): FittedFeatures {
  const { points, targets, sampleRows } = data;
  const numericColumns = [...createRange(0, points.cols)].filter((column) => !categoricalColumns.includes(column));
  const numbers = takeColumns(takeRows(points, sampleRows), numericColumns);
  const { targetEncoder, encodings } = fitEncodings(data, categoricalColumns);
  const indicators = listIndicators(categoricalColumns, targetEncoder?.categories ?? []);
  const encodingCount = countEncodings(targets);
  const offsets = computeFeatureOffsets({ numericColumns, categoricalColumns, indicators }, encodingCount);

  const segmentCount = Math.max(1, Math.min(MAX_SEGMENT_COUNT, Math.floor(MAX_TERM_COUNT / numbers.cols) - 1));
  const ramps = indicators.map((_, i) => ({ feature: offsets.indicators + i, low: 0, high: 1, height: 1 }));
  if (numbers.cols > 0) ramps.push(...listRamps(numbers, (column) => column, segmentCount));
  // A column without indicators enters the additive model by its encodings.
  const encodedColumns = [...createRange(0, encodings?.cols ?? 0)].filter(
    (i) => !indicators.some(({ column }) => column === categoricalColumns[Math.floor(i / encodingCount)]),
  );
  if (encodings && encodedColumns.length > 0) {
    const values = takeColumns(takeRows(encodings, sampleRows), encodedColumns);
    ramps.push(...listRamps(values, (i) => offsets.encodings + encodedColumns[i], 1));
  }

  const rankScaler = numbers.cols > 0 ? new RankScaler().fit(numbers) : undefined;
  return addAdditiveModel(
    { numericColumns, categoricalColumns, rankScaler, targetEncoder, indicators, ramps },
    data,
    encodings,
  );
}
