// Selects k, the weights and the metric by cross-validation.
import { checkBoolean, checkInteger, checkOptions, type Predictor, type TargetInput } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { MetricOption } from "@knnkit/metrics";
import { isInnerProduct } from "../neighbors/index-option";
import { type ExecutionOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import type { SearchPacing, SearchSteps } from "../neighbors/search-task";
import { createWithOptions, type FlatSteps, replaceSteps, splitSteps } from "../pipeline/steps";
import { listDefaultKs, type VotingOptions } from "../voting/options";
import type { Weights } from "../voting/weights";
import {
  type CrossValidateOptions,
  type CrossValidationContext,
  countMinTrainingRows,
  createContext,
  type InputOf,
} from "./context";
import { GridSearch, type ParameterScores } from "./grid-search";
import { getScorer, isErrorScore, summarizeScores } from "./score-option";

/** The options of `selectK`. */
export interface SelectKOptions extends CrossValidateOptions {
  /** The values of k to try. Default: 1..30, or up to the least training row count of any fold. */
  readonly k?: number | ArrayLike<number>;
  /** The weights to try. Default: the model's if it sets them, or else "uniform" and "distance". */
  readonly weights?: Weights | readonly Weights[];
  /** The metrics to try. Default: the model's. */
  readonly metric?: MetricOption | readonly MetricOption[];
  /** Also scores each candidate on its training rows, which takes a search for each of them. Default: false. */
  readonly training?: boolean;
}

/** One choice of k, weights and metric, and its scores. */
export interface Candidate {
  /** The number of votes. */
  readonly k: number;
  /** The weighting of the votes. */
  readonly weights: Weights;
  /** The distance between points. */
  readonly metric: MetricOption;
  /** The mean of `scores`. */
  readonly score: number;
  /** The standard deviation of `scores`. */
  readonly std: number;
  /** Its score in each fold. Leave-one-out has only one, of all its predictions together. */
  readonly scores: number[];
  /** With the option `training`: its mean score on the training rows. */
  readonly trainingScore?: number;
}

/** The score as a function of k, for one choice of weights and metric. */
export interface Curve extends Pick<Candidate, "weights" | "metric"> {
  /** The values of k, in ascending order. */
  readonly k: number[];
  /** The mean score on held-out rows at each k. */
  readonly validation: number[];
  /** With the option `training`: the mean score on training rows at each k. */
  readonly training?: number[];
}

/** The result of `selectK`. */
export interface Selection<M = Predictor> {
  /** The first of `results` with the best score. */
  readonly best: Candidate;
  /** Every candidate: by metric, then by weights, then by ascending k. */
  readonly results: Candidate[];
  /** The same scores, arranged for plotting. */
  readonly curves: Curve[];
  /** A copy of the model or pipeline with the best options, ready for `fit`. */
  readonly model: M;
}

function listCandidates<Value>(parameter: string, option: Value | ArrayLike<Value>): Value[] {
  const values = typeof option === "object" && option ? Array.from(option as ArrayLike<Value>) : [option as Value];
  if (values.length > 0) return [...new Set(values)];
  throw createValueError(parameter, "at least one candidate", option, "object");
}

function listKs(context: CrossValidationContext, option: SelectKOptions["k"]): number[] {
  const maxK = countMinTrainingRows(context);
  return listCandidates("k", option ?? listDefaultKs(maxK))
    .map((k) => checkInteger("k", k, 1, maxK, "the least training row count of any fold"))
    .sort((a, b) => a - b);
}

/** The settings to try, grouped by metric. */
function listSettings(
  model: object,
  knnOptions: VotingOptions,
  ks: number[],
  options: SelectKOptions,
): ParameterScores[][] {
  // The model's epsilon and sigma apply to its own weights only.
  const { epsilon: _epsilon, sigma: _sigma, ...sharedOptions } = knnOptions;
  return listCandidates<MetricOption>("metric", options.metric ?? knnOptions.metric ?? "euclidean").map((metric) => {
    const defaultWeights: Weights[] = isInnerProduct(metric) ? ["uniform"] : ["uniform", "distance"];
    return listCandidates<Weights>("weights", options.weights ?? knnOptions.weights ?? defaultWeights).map(
      (weights) => {
        const setting = {
          ...(weights === knnOptions.weights ? knnOptions : sharedOptions),
          k: ks[ks.length - 1],
          weights,
          metric,
        };
        // The constructor validates the combination.
        createWithOptions(model, setting);
        return { options: setting, validationScores: ks.map(() => []), trainingScores: ks.map(() => []) };
      },
    );
  });
}

function* searchGrid(
  steps: FlatSteps,
  input: unknown,
  targets: TargetInput,
  options: SelectKOptions,
  pacing: SearchPacing,
): SearchSteps<Selection<FlatSteps>> {
  const context = createContext("selectK", [steps, input, targets], options, [
    "k",
    "weights",
    "metric",
    "score",
    "training",
  ]);
  if (!context.knnOptions)
    throw createValueError("model", "a KnnClassifier, a KnnRegressor, or a pipeline that ends in one", steps.finalStep);
  const training = checkBoolean("training", options.training ?? false);
  const ks = listKs(context, options.k);
  const settingsByMetric = listSettings(context.model, context.knnOptions, ks, options);
  yield* new GridSearch(context, ks, getScorer(options.score, context.targets), training, pacing).run(settingsByMetric);

  const settings = settingsByMetric.flat();
  const candidatesBySetting = settings.map(({ options: { weights, metric }, validationScores, trainingScores }) =>
    ks.map((k, i): Candidate => {
      const { scores, mean, std } = summarizeScores(validationScores[i]);
      return {
        k,
        weights,
        metric,
        score: mean,
        std,
        scores,
        ...(training && { trainingScore: summarizeScores(trainingScores[i]).mean }),
      };
    }),
  );
  const curves = candidatesBySetting.map((candidates) => ({
    weights: candidates[0].weights,
    metric: candidates[0].metric,
    k: [...ks],
    validation: candidates.map(({ score }) => score),
    ...(training && { training: candidates.map(({ trainingScore }) => trainingScore as number) }),
  }));
  const results = candidatesBySetting.flat();
  const sign = isErrorScore(options.score) ? -1 : 1;
  const best = results.reduce((leader, next) => (sign * next.score > sign * leader.score ? next : leader));
  const bestOptions = { ...settings[Math.floor(results.indexOf(best) / ks.length)].options, k: best.k };
  return { best, results, curves, model: { ...steps, finalStep: createWithOptions(steps.finalStep, bestOptions) } };
}

function createSelectionJob<M extends Predictor>(
  model: M,
  input: InputOf<M>,
  targets: TargetInput,
  options: SelectKOptions,
): SearchJob<Selection<M>> {
  return function* (pacing) {
    const selection = yield* searchGrid(splitSteps([model]), input, targets, options, pacing);
    return { ...selection, model: replaceSteps([model], selection.model)[0] as M };
  };
}

/** The best k for flattened steps. */
export function selectBestK(steps: FlatSteps, input: unknown, targets: TargetInput, options: SelectKOptions): number {
  return runSearch((pacing) => searchGrid(steps, input, targets, options, pacing)).best.k;
}

/** Cross-validates every combination of k, weights and metric for a k-NN model, or a pipeline that ends in one. */
export function selectK<M extends Predictor>(
  model: M,
  input: InputOf<M>,
  targets: TargetInput,
  options: SelectKOptions = {},
): Selection<M> {
  return runSearch(createSelectionJob(model, input, targets, options));
}

/** Like `selectK`, with its searches on `pool` or `gpu`, or on this thread with pauses. */
export async function selectKAsync<M extends Predictor>(
  model: M,
  input: InputOf<M>,
  targets: TargetInput,
  options: SelectKOptions & ExecutionOptions = {},
): Promise<Selection<M>> {
  if (typeof options !== "object" || options === null) checkOptions("selectKAsync", options, []);
  const { pool, gpu, signal, ...selectOptions } = options;
  return runSearchAsync(createSelectionJob(model, input, targets, selectOptions), { pool, gpu, signal });
}
