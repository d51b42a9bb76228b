// Selects the scaling, the column weights, the metric, the vote weights and k by cross-validation.
import { yieldIfDue } from "@knnkit/core/internal";
import { inlineExecutor } from "@knnkit/indexes/internal";
import {
  ColumnWeights,
  type Curve,
  KnnClassifier,
  KnnRegressor,
  pipeline,
  type Step,
  selectKAsync,
} from "@knnkit/models";
import { TableEncoder } from "@knnkit/preprocess";
import type { OptionChoice, TuningOptions } from "../options";
import type { Hyperparameters } from "../prediction/plain-predictor";
import { MAX_CATEGORY_COUNT } from "../schema/infer-column";
import type { TrainingSet } from "../schema/training-set";
import { createFolds } from "../validation/folds";

/** The maximum number of `selectK` rounds in one tuning run. */
export const MAX_ROUND_COUNT = 3;

/** Once the folds have held out this many rows, more folds rarely change the selection. */
const SUFFICIENT_VALIDATION_ROW_COUNT = 20_000;
/** Column weights are learned one column at a time, which is slow for many columns and fits noise on few rows. */
const COLUMN_WEIGHT_LIMITS = { maxColumnCount: 100, minRowCount: 20 };

type Scale = OptionChoice<"scale">;
type Metric = OptionChoice<"metric">;

/** The selected hyperparameters. */
export interface TuningResult extends Hyperparameters {
  readonly scale: Scale;
  readonly columnWeights: boolean;
  /** The validation score by which they were selected. It is biased upward. */
  readonly score: number;
  /** That score at each k. */
  readonly curve: Curve;
}

function createEncoder({ featureTypes }: TrainingSet, scale: Scale, { impute }: TuningOptions): TableEncoder {
  const columns = Object.fromEntries(
    featureTypes.map((type, i) => [i, type === "category" ? type : "number"] as const),
  );
  return new TableEncoder({ columns, scale, impute, maxCategories: MAX_CATEGORY_COUNT });
}

/** A later candidate must score strictly higher. */
function selectBetter(current: TuningResult, candidate: TuningResult): TuningResult {
  return candidate.score > current.score ? candidate : current;
}

/** Tries standard and rank scaling, and then learned column weights on the better one. Calls `onRound` after each. */
export async function tuneHyperparameters(
  trainingSet: TrainingSet,
  options: TuningOptions,
  onRound: () => void,
): Promise<TuningResult> {
  const { task, featureTypes, rows, targets } = trainingSet;
  const { k, weights, balanced, seed, pool = inlineExecutor, signal } = options;
  const allFolds = createFolds(trainingSet, options);
  const sufficientFoldCount = Math.ceil((allFolds.length * SUFFICIENT_VALIDATION_ROW_COUNT) / rows.length);
  const folds = options.folds ? allFolds : allFolds.slice(0, sufficientFoldCount);
  const classWeights = balanced ? "balanced" : undefined;
  const score = balanced ? "balancedAccuracy" : undefined;
  const model = task === "regression" ? new KnnRegressor() : new KnnClassifier({ classWeights });

  async function runRound(scale: Scale, metrics: Metric[], columnWeights: boolean): Promise<TuningResult> {
    const steps: Step[] = [createEncoder(trainingSet, scale, options)];
    if (columnWeights)
      steps.push(new ColumnWeights({ metric: metrics[0] === "manhattan" ? "manhattan" : "euclidean", seed }));
    const { best, curves } = await selectKAsync(pipeline(...steps, model), rows as never, targets, {
      k,
      weights,
      metric: metrics,
      folds,
      score,
      pool,
      signal,
    });
    onRound();
    await yieldIfDue();
    return {
      scale,
      columnWeights,
      steps,
      metric: best.metric as Metric,
      voting: { k: best.k, weights: best.weights as OptionChoice<"weights">, classWeights },
      score: best.score,
      curve: curves.find((curve) => curve.weights === best.weights && curve.metric === best.metric) as Curve,
    };
  }

  const metrics: Metric[] = options.metric ? [options.metric] : ["euclidean", "manhattan"];
  let best = await runRound(options.scale ?? "standard", metrics, false);
  if (!options.scale && featureTypes.some((type) => type !== "category"))
    best = selectBetter(best, await runRound("rank", metrics, false));
  if (options.columnWeights !== undefined)
    return options.columnWeights ? runRound(best.scale, [best.metric], true) : best;
  const encodedColumnCount = createEncoder(trainingSet, "none", options).fit(rows).features.length;
  const mayBenefitFromWeights =
    best.score < 1 &&
    encodedColumnCount > 1 &&
    encodedColumnCount <= COLUMN_WEIGHT_LIMITS.maxColumnCount &&
    folds.every(({ train }) => train.length >= COLUMN_WEIGHT_LIMITS.minRowCount);
  return mayBenefitFromWeights ? selectBetter(best, await runRound(best.scale, [best.metric], true)) : best;
}
