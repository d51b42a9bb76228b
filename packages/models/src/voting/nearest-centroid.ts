import {
  checkBoolean,
  checkNumber,
  checkOptions,
  isSparse,
  type Label,
  type Matrix,
  type PredictOptions,
  rowOf,
  toDense,
  toSparse,
} from "@knnkit/core";
import {
  assertValidField,
  BaseEstimator,
  compareLabels,
  createTypeError,
  MutationGuard,
  type OptionCodecs,
  validateFloat64Array,
  validateMatrix,
} from "@knnkit/core/internal";
import { type MetricOption, mahalanobis } from "@knnkit/metrics";
import { checkMetric, deserializeMetric, METRIC_OPTION_CODECS, serializeMetric } from "@knnkit/metrics/internal";
import { getMetricName } from "../neighbors/index-option";
import { type AnnotatedQueries, type Rows, validateNonEmptyRows } from "../neighbors/rows";
import type { AsyncPredictOptions } from "../neighbors/search-driver";
import { validateClassLabels } from "../serialization/knn-state";
import type { SavedCentroids } from "../serialization/schemas";
import { type CentroidsV1, migrateCentroidsV1 } from "../serialization/v1/migrate";
import { countActiveRows, encodeClasses } from "../targets";
import {
  type ClassStatistics,
  checkPriorCount,
  computePooledDeviations,
  computeRelativePriors,
  type Priors,
  shrinkCentroids,
  standardizeRows,
  validatePriors,
} from "./centroid-discriminant";
import { type CentroidState, computeOverallMean, fitCentroids, mergeCentroids, sortCentroids } from "./centroid-state";
import { KnnClassifier } from "./classifier";

/** The options of `NearestCentroid`. */
export interface NearestCentroidOptions {
  /** The distance to the centroids, which are medians with "manhattan" and otherwise means. Default: "euclidean". */
  readonly metric?: MetricOption;
  /** For "euclidean": moves each centroid's coordinates toward the overall mean by this many standard errors. Default: 0. */
  readonly shrinkage?: number;
  /** For "euclidean": the probability of each class before a point is seen. Default: "uniform". */
  readonly priors?: Priors;
}

/** The models of the centroids, each of which is built when it is first needed. */
interface CentroidModels {
  /** One nearest neighbor among the centroids. */
  nearest?: KnnClassifier;
  /** A vote of all standardized centroids, each with the weight prior² × exp(−distance²). */
  discriminant?: { readonly classifier: KnnClassifier; readonly deviations: Float64Array };
}

/** A sparse row may be wider than a dense point may be, so the values are converted as one column and then split. */
function convertToSparse({ data, rows, cols }: Matrix<Float64Array>): Rows {
  const { values, offsets } = toSparse({ data, rows: data.length, cols: 1 });
  const indices = new Uint32Array(values.length);
  for (let i = 0; i < data.length; i++) if (data[i] !== 0) indices[offsets[i]] = i % cols;
  return { values, indices, offsets: new Uint32Array(rows + 1).map((_, row) => offsets[row * cols]), rows, cols };
}

/** Predicts the class whose centroid is nearest. Among equally near centroids, the first in `classes` wins. */
export class NearestCentroid<L extends Label = Label> extends BaseEstimator<NearestCentroidOptions, CentroidState> {
  protected static override readonly optionCodecs: OptionCodecs = METRIC_OPTION_CODECS;

  /** The name under which it is saved. */
  static override readonly kind = "NearestCentroid";

  /** It predicts classes. */
  readonly task = "classification" as const;
  private readonly guard = new MutationGuard();
  private models: CentroidModels = {};

  constructor(options: NearestCentroidOptions = {}) {
    checkOptions("NearestCentroid", options, ["metric", "shrinkage", "priors"]);
    checkMetric(options.metric ?? "euclidean");
    const { metric, shrinkage, priors } = options;
    if (shrinkage !== undefined) checkNumber("shrinkage", shrinkage, 0);
    for (const parameter of ["shrinkage", "priors"] as const) {
      if (options[parameter] !== undefined && getMetricName(metric) !== "euclidean")
        throw createTypeError("unsupported-option", `${parameter} needs the metric "euclidean"`, { parameter });
    }
    super(priors === undefined ? options : { ...options, priors: validatePriors(priors) });
  }

  /** The distinct training labels: booleans, numbers, then strings, each ascending. */
  get classes(): readonly L[] {
    return this.getNearestClassifier().classes;
  }

  /** The centroids after any shrinkage, with a row for each of `classes`. */
  get centroids(): Matrix<Float64Array> {
    return this.computeCentroids(this.getFittedState());
  }

  /** Computes the centroid of each class, replacing any earlier rows. Returns this model. */
  fit<Given extends Label>(points: Rows, labels: ArrayLike<Given>, options: object = {}): NearestCentroid<Given> {
    checkOptions("NearestCentroid.fit", options, []);
    this.guard.mutate("fit", () => {
      const state = fitCentroids(validateNonEmptyRows(points), labels, this.options.metric);
      this.models = { nearest: this.createNearestClassifier(state) };
      this.state = state;
    });
    return this as NearestCentroid<Label> as NearestCentroid<Given>;
  }

  /** Adds rows to those fitted before, if there are any. Returns this model. */
  partialFit<Given extends Label>(
    points: Rows,
    labels: ArrayLike<Given>,
    options: object = {},
  ): NearestCentroid<L | Given> {
    checkOptions("NearestCentroid.partialFit", options, []);
    if (getMetricName(this.options.metric) === "manhattan") {
      const message = 'with the metric "manhattan" a centroid is a median, which needs all rows; call fit()';
      throw createTypeError("unsupported-option", message, { parameter: "metric" });
    }
    const { state } = this;
    this.guard.mutate("partialFit", () => {
      // Later calls may bring the other classes of `priors`, so no classifier is built yet.
      if (!state) {
        this.state = fitCentroids(validateNonEmptyRows(points), labels, this.options.metric);
        return;
      }
      const rows = validateNonEmptyRows(points, state.centroids[0].values.length, 0);
      if (encodeClasses(labels, rows.rows).codes.length === 0) return;
      mergeCentroids(
        state,
        fitCentroids(isSparse(rows) && !state.isSparse ? toDense(rows) : rows, labels, this.options.metric),
      );
      this.models = {};
    });
    return this;
  }

  /** The label of the nearest centroid for each point. With unequal priors it is the most probable label. */
  predict(points: Rows, options: PredictOptions = {}): L[] {
    const [classifier, queries] = this.preparePrediction(points);
    return this.guard.run(() => classifier.predict(queries, options));
  }

  /** Like `predict`, but does not block this thread. It uses the rows that were fitted at the time of the call. */
  async predictAsync(points: Rows, options: AsyncPredictOptions = {}): Promise<L[]> {
    const [classifier, queries] = this.preparePrediction(points);
    return classifier.predictAsync(queries, this.guard.wrapProgress(options));
  }

  /**
   * The probability of each of `classes` for each point, in proportion to prior² × exp(−distance²), where each column is
   * in units of its standard deviation within the classes. The metric must be "euclidean".
   */
  predictProba(points: Rows, options: PredictOptions = {}): Matrix<Float64Array> {
    const [classifier, queries] = this.prepareDiscriminant(points);
    return this.guard.run(() => classifier.predictProba(queries, options));
  }

  /** The accuracy: the fraction of the points whose prediction is their label. */
  score(points: Rows, labels: ArrayLike<Label>, options: PredictOptions = {}): number {
    const [classifier, queries] = this.preparePrediction(points);
    return this.guard.run(() => classifier.score(queries, labels, options));
  }

  protected static override migrateStateV1(state: CentroidsV1): SavedCentroids {
    return migrateCentroidsV1(state);
  }

  protected override serializeState(state: CentroidState): SavedCentroids {
    const { isSparse, moments, fixedMetric, squaredDeviations } = state;
    return {
      ...sortCentroids(state),
      isSparse,
      squaredDeviations,
      scatter: moments?.scatter,
      fixedMetric: fixedMetric && serializeMetric(fixedMetric),
    };
  }

  protected deserializeState(saved: SavedCentroids): CentroidState {
    const matrix = validateMatrix("centroids", saved.centroids);
    const sizes = validateFloat64Array(
      "classSizes",
      saved.classSizes,
      matrix.rows,
      (size) => Number.isSafeInteger(size) && size > 0,
    );
    const centroids = Array.from(sizes, (size, code) => ({ values: rowOf(matrix, code), size }));
    const scatter = saved.scatter === undefined ? undefined : validateMatrix("scatter", saved.scatter);
    assertValidField(!scatter || scatter.cols === matrix.cols, "the shape of scatter");
    const state = {
      labels: validateClassLabels(saved.labels),
      centroids,
      isSparse: checkBoolean("isSparse", saved.isSparse),
      squaredDeviations:
        saved.squaredDeviations === undefined
          ? undefined
          : validateFloat64Array("squaredDeviations", saved.squaredDeviations, matrix.cols, (sum) => sum >= 0),
      moments: scatter && { mean: computeOverallMean(centroids), scatter },
      fixedMetric: saved.fixedMetric === undefined ? undefined : deserializeMetric(saved.fixedMetric, undefined),
    };
    assertValidField(state.labels.length === matrix.rows, "the number of labels");
    if (this.options.priors === undefined) this.models = { nearest: this.createNearestClassifier(state) };
    return state;
  }

  private getStatistics(state: CentroidState): ClassStatistics & { labels: readonly Label[] } {
    const { squaredDeviations } = state;
    if (squaredDeviations) return { ...sortCentroids(state), squaredDeviations };
    const message = 'probabilities need the metric "euclidean", and a model that was not saved in format 1';
    throw createTypeError("unsupported-option", message, { parameter: "metric" });
  }

  private computeCentroids(state: CentroidState): Matrix<Float64Array> {
    const { shrinkage } = this.options;
    return shrinkage ? shrinkCentroids(this.getStatistics(state), shrinkage) : sortCentroids(state).centroids;
  }

  private createNearestClassifier(state: CentroidState): KnnClassifier {
    checkPriorCount(this.options.priors, state.labels.length);
    const centroids = this.computeCentroids(state);
    let metric = state.fixedMetric ?? this.options.metric;
    if (state.moments) {
      const { mean, scatter } = state.moments;
      // One row has no covariance, and only one centroid.
      metric =
        mean.size > 1
          ? mahalanobis({ covariance: { ...scatter, data: scatter.data.map((sum) => sum / (mean.size - 1)) } })
          : "euclidean";
    }
    const points = state.isSparse ? convertToSparse(centroids) : centroids;
    return new KnnClassifier({ k: 1, metric }).fit(points, state.labels.toSorted(compareLabels));
  }

  private getNearestClassifier(): KnnClassifier<L> {
    this.models.nearest ??= this.createNearestClassifier(this.getFittedState());
    return this.models.nearest as KnnClassifier<L>;
  }

  /** The classifier of the discriminant, and `points` as it takes them. */
  private prepareDiscriminant(points: Rows): [KnnClassifier<L>, Rows] {
    const state = this.getFittedState();
    if (!this.models.discriminant) {
      const { priors = "uniform" } = this.options;
      const statistics = this.getStatistics(state);
      checkPriorCount(priors, state.labels.length);
      const deviations = computePooledDeviations(statistics);
      const centroids = standardizeRows(this.computeCentroids(state), deviations);
      const sampleWeights = computeRelativePriors(priors, statistics.classSizes).map((prior) => prior * prior);
      const k = countActiveRows(sampleWeights, centroids.rows);
      const classifier = new KnnClassifier({ k, weights: "gaussian", sigma: Math.SQRT1_2, index: "brute" });
      classifier.fit(state.isSparse ? convertToSparse(centroids) : centroids, statistics.labels, { sampleWeights });
      this.models.discriminant = { classifier, deviations };
    }
    const { classifier, deviations } = this.models.discriminant;
    const { featurelessRows } = (points ?? {}) as AnnotatedQueries;
    const queries = {
      ...standardizeRows(validateNonEmptyRows(points, deviations.length, 0), deviations),
      featurelessRows,
    };
    return [classifier as KnnClassifier<L>, queries];
  }

  /** The classifier that predicts, and `points` as it takes them. */
  private preparePrediction(points: Rows): [KnnClassifier<L>, Rows] {
    const { priors = "uniform" } = this.options;
    const weights = priors === "empirical" ? this.getFittedState().centroids.map(({ size }) => size) : priors;
    const isUniform = weights === "uniform" || weights.every((weight) => weight === weights[0]);
    return isUniform ? [this.getNearestClassifier(), points] : this.prepareDiscriminant(points);
  }
}
