// Fits a blend: learns two metric spaces, validates every candidate smoother in each, and weights those that help.
import {
  createMatrix,
  createRandom,
  type Label,
  type Matrix,
  type OnProgress,
  type Random,
  takeRows,
} from "@knnkit/core";
import { encodeLabels, groupCopiedRows } from "@knnkit/core/internal";
import { assignGroups, createFold, type Fold, type FoldAssignment } from "../model-selection/folds";
import { rankTimes, timeSeriesFolds } from "../model-selection/time-series-folds";
import { createRange } from "../neighbors/rows";
import type { SearchPacing, SearchSteps } from "../neighbors/search-task";
import { countTargetRows, isEncodedLabels, takeTargets } from "../targets";
import { fitCalibration } from "./calibration";
import { FeatureReader, type Projection } from "./feature-map";
import {
  createFeatureTrainingData,
  type FeatureTrainingData,
  type FittedFeatures,
  fitFeatureMap,
  refitFeatureMap,
} from "./fit-feature-map";
import { learnProjection, planSpaces } from "./learn-spaces";
import type { LocalState, OrderedRows } from "./local-state";
import { countOutputs, PointSet } from "./point-set";
import { visitQueries } from "./predict";
import { selectBlendWeights } from "./select-weights";
import type { Smoothing } from "./smoother";

const FOLD_COUNT = 5;
/** The training rows of one validation fold. */
const MAX_FOLD_ROW_COUNT = 50_000;
/** The held-out rows that select the weights. */
const MAX_VALIDATION_ROW_COUNT = 2000;
/** A linear fit uses this many of the most heavily weighted coordinates. */
const MAX_LINEAR_COLUMN_COUNT = 24;
/** A time series is cross-fitted in this many periods, because adjacent rows are not independent. */
const PERIOD_COUNT = 20;

const CANDIDATES: readonly Smoothing[] = [
  ...[2, 4, 8, 16, 32, 64, 100].map((k) => ({ method: "vote", k, ridge: 0 }) as const),
  ...[0.3, 0.03, 0.003].map((ridge) => ({ method: "linear", k: 100, ridge }) as const),
  ...[0.2, 0.02].map((ridge) => ({ method: "kriging", k: 32, ridge }) as const),
];
const MAX_K = 100;
const MIN_DISTANCE_UNIT = 1e-6;

/** The training rows of a blend, with the structure that validation must respect. All arrays are in the same order. */
export interface BlendTrainingData extends OrderedRows {
  readonly groups: readonly Label[] | undefined;
  readonly times: readonly number[] | undefined;
}

/** Returns the units that no fold may split, numbered from 0, or undefined if each row is one. */
function findGroupIds({ points, groups, times }: BlendTrainingData): Uint32Array | undefined {
  if (groups) return encodeLabels(groups, "groups").codes;
  if (!times) return groupCopiedRows(points)?.groupIds;
  const { ranks, timeCount } = rankTimes(times);
  return ranks.map((rank) => (rank * Math.min(PERIOD_COUNT, timeCount)) / timeCount);
}

function createValidationFolds({ times }: BlendTrainingData, assignment: FoldAssignment, random: Random): Fold[] {
  const { foldCount, foldIds } = assignment;
  // Forward folds hold out only the later rows, so that each has enough earlier ones to train on.
  const timeCount = new Set(times).size;
  const folds = times
    ? timeSeriesFolds(times, {
        folds: Math.min(FOLD_COUNT, timeCount - 1),
        testSize: Math.max(1, Math.floor(timeCount / (2 * FOLD_COUNT))),
      }).reverse()
    : Array.from(
        createRange(0, Math.min(foldCount, Math.ceil((foldCount * MAX_VALIDATION_ROW_COUNT) / foldIds.length))),
        (fold) => createFold(assignment, fold),
      );
  const sampleSize = Math.ceil(MAX_VALIDATION_ROW_COUNT / folds.length);
  const sample = (rows: Uint32Array, size: number): Uint32Array => random.sample(rows.length, size).map((i) => rows[i]);
  return folds.map(({ train, test }) => ({ train: sample(train, MAX_FOLD_ROW_COUNT), test: sample(test, sampleSize) }));
}

/**
 * Returns the coordinates of a fold's training rows and held-out rows in each of `projections`. The cross-fitted features
 * of the training rows contain the held-out targets, which a local fit can recover, so they are fitted again without them.
 */
function projectFold(
  features: FittedFeatures,
  { points, targets, assignment }: FeatureTrainingData,
  { train, test }: Fold,
  projections: readonly Projection[],
  random: Random,
): Record<keyof Fold, Matrix<Float64Array>[]> {
  const foldLabels = train.map((row) => assignment.foldIds[row]);
  const data = createFeatureTrainingData(takeRows(points, train), takeTargets(targets, train), foldLabels, random);
  const lacksClass = isEncodedLabels(data.targets) && new Set(data.targets.codes).size < data.targets.labels.length;
  // Without a class or a second fold, the features would have another layout or could not be cross-fitted.
  if (lacksClass || data.assignment.foldCount < 2)
    return { train: features.reader.project(projections, train), test: features.reader.project(projections, test) };
  const { map, reader } = refitFeatureMap(features, data);
  return {
    train: reader.project(projections),
    test: new FeatureReader(map, takeRows(points, test)).project(projections),
  };
}

/** Adds the votes of each candidate on `queries` to its matrix in `votes`, from row `firstRow` on. */
function validateCandidates(
  pointSet: PointSet,
  queries: Matrix,
  { votes, nearestDistances }: { votes: readonly Matrix<Float64Array>[]; nearestDistances: Float64Array },
  firstRow: number,
  pacing: SearchPacing,
): SearchSteps {
  const linearColumnCount = Math.min(MAX_LINEAR_COLUMN_COUNT, queries.cols);
  return visitQueries({ pointSet, linearColumnCount }, queries, MAX_K, pacing, (smoother, query, nearestDistance) => {
    nearestDistances[firstRow + query] = nearestDistance;
    votes.forEach(({ data, cols }, candidate) => {
      const count = smoother.computeShares(CANDIDATES[candidate]);
      for (let i = 0; i < count; i++)
        pointSet.addOutputs(smoother.ids[i], smoother.shares[i], data, (firstRow + query) * cols);
    });
  });
}

/** Makes the mean of the held-out `nearestDistances` 1, so that distances are comparable between spaces and between fits. */
function normalizeProjection({ features, weights }: Projection, nearestDistances: Float64Array): Projection {
  const meanDistance = nearestDistances.reduce((sum, distance) => sum + distance) / nearestDistances.length;
  // If rows repeat, distances are only rounding errors, and give no unit.
  return {
    features,
    weights: meanDistance > MIN_DISTANCE_UNIT ? weights.map((weight) => weight / meanDistance) : weights,
  };
}

/** Fits a blend. `onProgress` counts its stages. */
export function* fitBlend(
  data: BlendTrainingData,
  { categoricalColumns = [], seed }: { categoricalColumns?: readonly number[]; seed?: number },
  pacing: SearchPacing,
  onProgress?: OnProgress,
): SearchSteps<LocalState> {
  const { points, targets, rowIds } = data;
  const random = createRandom(seed);
  const groupIds = findGroupIds(data);
  const unitIds = groupIds ?? createRange(0, points.rows);
  const unitCount = unitIds.reduce((max, id) => Math.max(max, id)) + 1;
  const classCodes = isEncodedLabels(targets) ? targets.codes : undefined;
  const assignment = assignGroups(unitIds, unitCount, { folds: Math.min(FOLD_COUNT, unitCount), seed }, classCodes);
  const trainingData = { ...createFeatureTrainingData(points, targets, assignment.foldIds, random), groupIds };
  const features = fitFeatureMap(trainingData, categoricalColumns);
  const folds = createValidationFolds(data, assignment, random);
  const truth = takeTargets(targets, Uint32Array.from(folds.flatMap(({ test }) => [...test])));

  const plans = planSpaces(features.map);
  let stageCount = 0;
  const reportStage = (): void => onProgress?.({ done: ++stageCount, total: plans.length + folds.length + 2 });
  reportStage();
  const candidateSpaces = plans.map(({ metric, features: plannedFeatures }) => {
    const projection = learnProjection(plannedFeatures, features, trainingData, random);
    reportStage();
    return {
      metric,
      projection,
      nearestDistances: new Float64Array(countTargetRows(truth)),
      votes: CANDIDATES.map(() => createMatrix(countTargetRows(truth), countOutputs(targets))),
    };
  });
  const projections = candidateSpaces.map(({ projection }) => projection);
  let firstRow = 0;
  for (const fold of folds) {
    const { train, test } = projectFold(features, trainingData, fold, projections, random);
    for (const [i, { metric, ...results }] of candidateSpaces.entries())
      yield* validateCandidates(
        new PointSet(train[i], takeTargets(targets, fold.train), metric),
        test[i],
        results,
        firstRow,
        pacing,
      );
    firstRow += fold.test.length;
    reportStage();
  }

  const blend = selectBlendWeights(
    candidateSpaces.flatMap(({ votes }) => votes),
    truth,
  );
  const spaces = candidateSpaces
    .map((space, spaceIndex) => {
      const weights = blend.weights.slice(spaceIndex * CANDIDATES.length, (spaceIndex + 1) * CANDIDATES.length);
      const projection = normalizeProjection(space.projection, space.nearestDistances);
      return { ...space, projection, weights, totalWeight: weights.reduce((sum, weight) => sum + weight) };
    })
    .filter(({ totalWeight }) => totalWeight > 0)
    .sort((a, b) => b.totalWeight - a.totalWeight)
    .map(({ metric, projection, weights }) => ({
      pointSet: new PointSet(features.reader.project([projection])[0], targets, metric),
      projection,
      linearColumnCount: Math.min(MAX_LINEAR_COLUMN_COUNT, projection.features.length),
      smoothings: CANDIDATES.flatMap((smoothing, i) =>
        weights[i] > 0 ? { ...smoothing, k: Math.min(smoothing.k, points.rows), weight: weights[i] } : [],
      ),
    }));
  const calibration = isEncodedLabels(truth) ? fitCalibration(blend.votes, truth.codes) : undefined;
  reportStage();
  return { columnCount: points.cols, featureMap: features.map, spaces, targets, rowIds, calibration };
}
