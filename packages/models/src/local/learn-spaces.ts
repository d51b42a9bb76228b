// The two metric spaces of a blend. They differ in their features and their metric, so that their errors differ too.
import { type Random, takeRows } from "@knnkit/core";
import { StandardScaler } from "@knnkit/preprocess";
import { computeColumnMoments } from "@knnkit/preprocess/internal";
import { learnColumnWeights } from "../metric-learning/gradient-descent";
import { scaleColumns } from "../metric-learning/training-sample";
import { createRange } from "../neighbors/rows";
import { isEncodedLabels, takeTargets } from "../targets";
import { computeFeatureOffsets, type FeatureMap, FeatureReader, type Projection } from "./feature-map";
import type { FeatureTrainingData } from "./fit-feature-map";
import type { LocalMetric } from "./point-set";

/** Descent overfits few rows, so it takes one step for each `rowsPerStep` of them, within these limits. */
const STEP_COUNT = { min: 15, max: 80, rowsPerStep: 40 };
/** The weights are then shrunk toward their mean by `strength` / (the row count + `offset`). */
const SHRINKAGE = { strength: 100, offset: 200 };
/** The Manhattan space has at most this many indicators. They keep interactions that a target encoding would lose. */
const MAX_INDICATOR_COUNT = 48;
/** A coordinate is dropped if its weighted deviation is below this fraction of the greatest. */
const MIN_RELATIVE_WEIGHT = 0.03;

/** The rows on which the deviations of features without cross-fitting are measured. */
const QUERY_SAMPLE_SIZE = 1000;

/** The features of a space before their weights are learned. */
export interface SpacePlan {
  readonly metric: LocalMetric;
  readonly features: Uint32Array;
}

/** Plans a Manhattan space of ranks and categories, and a Euclidean one of numbers, encodings and additive predictions. */
export function planSpaces(map: FeatureMap): SpacePlan[] {
  const encodingCount = map.coefficients.rows;
  const offsets = computeFeatureOffsets(map, encodingCount);
  const firstOmittedColumn = map.indicators[MAX_INDICATOR_COUNT]?.column;
  const indicators = map.indicators.slice(0, MAX_INDICATOR_COUNT).filter(({ column }) => column !== firstOmittedColumn);
  const encodings = createRange(offsets.encodings, offsets.indicators);
  const hasNoIndicators = (_: number, i: number): boolean =>
    !indicators.some(({ column }) => column === map.categoricalColumns[Math.floor(i / encodingCount)]);
  return [
    {
      metric: "manhattan",
      features: Uint32Array.of(
        ...createRange(offsets.ranks, offsets.encodings),
        ...encodings.filter(hasNoIndicators),
        ...createRange(offsets.indicators, offsets.indicators + indicators.length),
      ),
    },
    {
      metric: "euclidean",
      features: Uint32Array.of(
        ...createRange(0, offsets.ranks),
        ...encodings,
        ...createRange(offsets.predictions, offsets.end),
      ),
    },
  ];
}

/** Learns the weights of `features` by gradient descent. The result lists the most heavily weighted first. */
export function learnProjection(
  features: Uint32Array,
  { map, reader }: { map: FeatureMap; reader: FeatureReader },
  {
    points: trainingPoints,
    targets,
    sampleRows,
    groupIds,
  }: FeatureTrainingData & { readonly groupIds: Uint32Array | undefined },
  random: Random,
): Projection {
  const offsets = computeFeatureOffsets(map, map.coefficients.rows);
  const unweighted = [{ features, weights: new Float64Array(features.length).fill(1) }];
  const [points] = reader.project(unweighted, sampleRows);
  const { mean, deviation } = computeColumnMoments(points);
  // If each category lies within one fold, its cross-fitted encoding is almost constant, although that of a new row is not.
  const [queryPoints] = new FeatureReader(
    map,
    takeRows(trainingPoints, sampleRows.slice(0, QUERY_SAMPLE_SIZE)),
  ).project(unweighted);
  const queryDeviation = computeColumnMoments(queryPoints).deviation;
  // Indicators are not standardized, which would put the rows of a rare category far from all others.
  const scales = deviation.map((value, i) =>
    features[i] >= offsets.indicators && features[i] < offsets.predictions
      ? 1
      : value > 0
        ? 1 / Math.max(value, queryDeviation[i])
        : 0,
  );
  for (let i = 0; i < points.data.length; i++) points.data[i] -= mean[i % points.cols];
  scaleColumns(points, scales, points);
  const sample = {
    points,
    targets: takeTargets(targets, sampleRows),
    groupIds: groupIds && sampleRows.map((row) => groupIds[row]),
  };
  if (!isEncodedLabels(sample.targets)) sample.targets.data.set(new StandardScaler().fitTransform(sample.targets).data);
  const stepCount = Math.min(
    STEP_COUNT.max,
    Math.max(STEP_COUNT.min, Math.round(points.rows / STEP_COUNT.rowsPerStep)),
  );
  const learnedWeights = learnColumnWeights(sample, stepCount, random);
  const meanWeight = learnedWeights.reduce((sum, weight) => sum + weight) / learnedWeights.length;
  const shrinkage = SHRINKAGE.strength / (points.rows + SHRINKAGE.offset);
  const weights = learnedWeights.map((weight, i) => (weight + shrinkage * (meanWeight - weight)) * scales[i]);
  const spreads = weights.map((weight, i) => weight * deviation[i]);
  const order = createRange(0, features.length).sort((a, b) => spreads[b] - spreads[a]);
  const maxSpread = spreads[order[0]];
  const kept = order.filter((i, rank) => rank === 0 || spreads[i] > MIN_RELATIVE_WEIGHT * maxSpread);
  return {
    features: kept.map((i) => features[i]),
    weights: Float64Array.from(kept, (i) => weights[i] / (maxSpread || 1)),
  };
}
