// The state of a local model in format 2, as docs/blended-models.md specifies it.
import {
  checkChoice,
  checkInteger,
  checkNumber,
  createMatrix,
  type Label,
  MAX_COLS,
  type Matrix,
  type Task,
  takeRows,
} from "@knnkit/core";
import {
  assertValidField,
  deserializeEstimator,
  getTypedArrayName,
  type LoadContext,
  type SavedEstimator,
  validateColumnIndices,
  validateFloat64Array,
  validateMatrix,
} from "@knnkit/core/internal";
import { RankScaler, TargetEncoder } from "@knnkit/preprocess";
import { validateCalibration } from "../local/calibration";
import { computeFeatureOffsets, type FeatureMap } from "../local/feature-map";
import { countEncodings } from "../local/fit-feature-map";
import type { LocalSpace, LocalState } from "../local/local-state";
import { LOCAL_METRICS, PointSet } from "../local/point-set";
import { SMOOTHING_METHODS } from "../local/smoother";
import { createRange } from "../neighbors/rows";
import { decodePredictions, type EncodedTargets, encodeTargets } from "../targets";

/** Kriging takes cubic time in k. */
const MAX_KRIGING_K = 256;

interface SavedFeatureMap {
  readonly categoricalColumns: Uint32Array;
  readonly rankScaler?: SavedEstimator;
  readonly targetEncoder?: SavedEstimator;
  readonly indicators: readonly { readonly column: number; readonly category: number }[];
  readonly ramps: readonly {
    readonly feature: number;
    readonly low: number;
    readonly high: number;
    readonly height: number;
  }[];
  readonly coefficients: Matrix<Float64Array>;
}

interface SavedSpace {
  readonly metric: string;
  readonly points: Matrix<Float64Array>;
  readonly features?: Uint32Array;
  readonly featureWeights?: Float64Array;
  readonly linearColumnCount: number;
  readonly components: readonly {
    readonly method: string;
    readonly k: number;
    readonly ridge: number;
    readonly weight: number;
  }[];
}

/** The saved state of a local model. */
export interface SavedLocalState {
  readonly columnCount: number;
  readonly targets: ArrayLike<Label>;
  readonly rowIds: Uint32Array;
  readonly featureMap?: SavedFeatureMap;
  readonly spaces: readonly SavedSpace[];
  readonly calibration?: { readonly floor: number; readonly exponent: number };
}

/** Returns the data of `state`. */
export function serializeLocalState(state: LocalState): SavedLocalState {
  const { columnCount, targets, rowIds, featureMap: map, spaces, calibration } = state;
  return {
    columnCount,
    targets: decodePredictions(targets) as ArrayLike<Label>,
    rowIds,
    featureMap: map && {
      categoricalColumns: Uint32Array.from(map.categoricalColumns),
      rankScaler: map.rankScaler?.serialize(),
      targetEncoder: map.targetEncoder?.serialize(),
      indicators: map.indicators.map(({ column, category }) => ({ column, category })),
      ramps: map.ramps.map(({ feature, low, high, height }) => ({ feature, low, high, height })),
      coefficients: map.coefficients,
    },
    spaces: spaces.map(({ pointSet: { metric, points, groups }, projection, linearColumnCount, smoothings }) => ({
      metric,
      points: groups.isIdentity
        ? points
        : takeRows(
            points,
            rowIds.map((_, row) => groups.getPointId(row)),
          ),
      features: projection?.features,
      featureWeights: projection?.weights,
      linearColumnCount,
      components: smoothings.map(({ method, k, ridge, weight }) => ({ method, k, ridge, weight })),
    })),
    calibration: calibration && { floor: calibration.floor, exponent: calibration.exponent },
  };
}

function deserializeFeatureMap(
  saved: SavedFeatureMap,
  columnCount: number,
  encodingCount: number,
  context: LoadContext,
): FeatureMap {
  const categoricalColumns = [...validateColumnIndices("categoricalColumns", saved.categoricalColumns, columnCount)];
  const numericColumns = [...createRange(0, columnCount)].filter((column) => !categoricalColumns.includes(column));
  const indicators = saved.indicators.map(({ column, category }) => ({
    column: checkInteger("indicators.column", column, 0, columnCount - 1),
    category: checkNumber("indicators.category", category, -Number.MAX_VALUE),
  }));
  const offsets = computeFeatureOffsets({ numericColumns, categoricalColumns, indicators }, encodingCount);
  const ramps = saved.ramps.map(({ feature, low, high, height }) => ({
    feature: checkInteger("ramps.feature", feature, 0, offsets.predictions - 1),
    low: checkNumber("ramps.low", low, -Number.MAX_VALUE),
    high: checkNumber("ramps.high", high, low),
    height: checkNumber("ramps.height", height, 0),
  }));
  const coefficients = validateMatrix("coefficients", saved.coefficients);
  assertValidField(coefficients.rows === encodingCount && coefficients.cols === ramps.length + 1, "coefficients");
  const rankScaler = saved.rankScaler && deserializeEstimator<RankScaler>(saved.rankScaler, [RankScaler], context);
  const targetEncoder =
    saved.targetEncoder && deserializeEstimator<TargetEncoder>(saved.targetEncoder, [TargetEncoder], context);
  const rankCount = rankScaler?.transform(createMatrix(0, numericColumns.length)).cols ?? 0;
  assertValidField(rankCount === numericColumns.length, "rankScaler");
  const encodedCount = targetEncoder?.transform([categoricalColumns]).cols ?? 0;
  assertValidField(encodedCount === offsets.indicators - offsets.encodings, "targetEncoder");
  return { numericColumns, categoricalColumns, rankScaler, targetEncoder, indicators, ramps, coefficients };
}

function deserializeSpace(
  saved: SavedSpace,
  targets: EncodedTargets,
  rowCount: number,
  featureCount?: number,
): LocalSpace {
  const points = validateMatrix("spaces.points", saved.points);
  assertValidField(points.rows === rowCount && saved.components.length > 0, "spaces");
  const features = saved.features as Uint32Array;
  if (featureCount !== undefined) {
    const isValid = getTypedArrayName(features) === "Uint32Array" && features.length === points.cols;
    assertValidField(isValid && features.every((feature) => feature < featureCount), "spaces.features");
  }
  return {
    pointSet: new PointSet(points, targets, checkChoice("spaces.metric", saved.metric, LOCAL_METRICS)),
    projection:
      featureCount === undefined
        ? undefined
        : {
            features,
            weights: validateFloat64Array("spaces.featureWeights", saved.featureWeights as Float64Array, points.cols),
          },
    linearColumnCount: checkInteger("spaces.linearColumnCount", saved.linearColumnCount, 1, points.cols),
    smoothings: saved.components.map(({ method, k, ridge, weight }) => ({
      method: checkChoice("components.method", method, SMOOTHING_METHODS),
      k: checkInteger("components.k", k, 1, method === "kriging" ? MAX_KRIGING_K : rowCount),
      ridge: checkNumber("components.ridge", ridge, method === "vote" ? 0 : Number.MIN_VALUE),
      weight: checkNumber("components.weight", weight, 0, 1),
    })),
  };
}

/** Validates untrusted data, and rebuilds the indexes. */
export function deserializeLocalState(saved: SavedLocalState, task: Task, context: LoadContext): LocalState {
  const { rowIds } = saved;
  const isPermutation = getTypedArrayName(rowIds) === "Uint32Array" && rowIds.toSorted().every((id, i) => id === i);
  assertValidField(isPermutation, "rowIds");
  const columnCount = checkInteger("columnCount", saved.columnCount, 1, MAX_COLS);
  const targets = encodeTargets(task, saved.targets, rowIds.length);
  const encodingCount = countEncodings(targets);
  const featureMap = saved.featureMap && deserializeFeatureMap(saved.featureMap, columnCount, encodingCount, context);
  const featureCount = featureMap && computeFeatureOffsets(featureMap, encodingCount).end;
  const spaces = saved.spaces.map((space) => deserializeSpace(space, targets, rowIds.length, featureCount));
  assertValidField(
    featureMap ? spaces.length > 0 : spaces.length === 1 && spaces[0].pointSet.points.cols === columnCount,
    "spaces",
  );
  assertValidField((saved.calibration !== undefined) === (task === "classification"), "calibration");
  const calibration = saved.calibration && validateCalibration(saved.calibration);
  return { columnCount, targets, rowIds, featureMap, spaces, calibration };
}
