import type { FitOptions, Label, Matrix, PredictOptions, SparseVector, TargetInput, Vector } from "@knnkit/core";
import { checkLabel, createTypeError } from "@knnkit/core/internal";
import type { Rows } from "../neighbors/rows";
import { runSearch } from "../neighbors/search-driver";
import { accuracy, scoreLabels } from "../scoring/scores";
import { checkSameOutputs, decodePredictions, encodeAnyTargets, isLabelRows, takeTargets } from "../targets";
import { type ClassTargets, createProbabilityCollector, getClassColumns } from "./class-probabilities";
import type { VotingNeighbor } from "./explain";
import type { FittedKnnState } from "./fitted-state";
import type { LabelRows, MultiOutputClassifier } from "./multi-output";
import type { ClassificationOptions, KnnOptions, RadiusOptions, VotingOptions } from "./options";
import { visitNeighborhoods } from "./predict";
import { VotingModel } from "./voting-model";

/** The options of `KnnClassifier`. */
export interface KnnClassifierOptions extends KnnOptions, ClassificationOptions {}

/** The options of `RadiusClassifier`. */
export interface RadiusClassifierOptions<Fallback extends Label = Label> extends RadiusOptions, ClassificationOptions {
  /**
   * The label of a point with no neighbor in range, which need not be a class, or "mostFrequent" for the class with the
   * greatest total weight. Default: such a point is an error.
   */
  readonly fallback?: Fallback;
}

/** A neighbor in a classifier's explanation. */
export interface ClassifierNeighbor<L extends Label = Label> extends VotingNeighbor {
  /** The class that it votes for. */
  readonly label: L;
}

function getClassTargets({ trainingSet }: FittedKnnState): ClassTargets {
  return trainingSet.targets as ClassTargets;
}

/** Base class of `KnnClassifier` and `RadiusClassifier`. */
export abstract class VotingClassifier<L extends Label, Options extends VotingOptions> extends VotingModel<
  Options,
  L[]
> {
  /** It predicts classes. */
  readonly task = "classification" as const;

  /** The distinct training labels: booleans, numbers, then strings, each ascending. */
  get classes(): readonly L[] {
    const targets = getClassTargets(this.getFittedState());
    const { classesByOutput } = getClassColumns(targets);
    return (isLabelRows(targets) ? classesByOutput : classesByOutput[0]) as readonly L[];
  }

  /**
   * Each class's fraction of the vote: a row for each point, and columns in the order of `classes`. A point with no
   * neighbor in range has 1 for `fallback`, if that is a class, and otherwise zeros.
   */
  predictProba(points: Rows, options: PredictOptions = {}): Matrix<Float64Array> {
    const state = this.getFittedState();
    const queries = this.validateQueries(state, points);
    const { radius } = this.options;
    const targets = getClassTargets(state);
    const { matrices, consume: consumer } = createProbabilityCollector(targets, queries.rows, state.k, this.options);
    this.guard.run(() =>
      runSearch(
        (pacing, onProgress) => visitNeighborhoods(state, queries, consumer, { pacing, radius, onProgress }),
        options,
      ),
    );
    return (isLabelRows(targets) ? matrices : matrices[0]) as Matrix<Float64Array>;
  }

  /** The accuracy: the fraction of the points whose prediction is their label. */
  score(points: Rows, labels: ArrayLike<Label>, options: PredictOptions = {}): number {
    const state = this.getFittedState();
    const queries = this.validateQueries(state, points);
    const targets = getClassTargets(state);
    if (isLabelRows(targets)) {
      checkSameOutputs(targets, encodeAnyTargets(this.task, labels, queries.rows));
      return accuracy(labels, this.predict(queries, options));
    }
    return scoreLabels(this.classes, labels, queries.rows, () => this.predict(queries, options));
  }

  /** The training rows that vote on `point`, nearest first, with their labels, distances and shares of the vote. */
  explain(point: Vector | SparseVector, ...extraArguments: []): ClassifierNeighbor<L>[] {
    const state = this.getFittedState();
    const targets = getClassTargets(state);
    if (isLabelRows(targets) && this.options.classWeights === "balanced") {
      const message =
        'explain() is not available with classWeights: "balanced" and several labels a row, whose shares differ by output';
      throw createTypeError("unsupported-option", message, { parameter: "classWeights" });
    }
    return this.findVotingNeighbors(state, point, extraArguments).map((neighbor) => ({
      ...neighbor,
      label: (decodePredictions(takeTargets(targets, Uint32Array.of(neighbor.id))) as L[])[0],
    }));
  }
}

/** Predicts the class that a point's k nearest training rows vote for. */
export class KnnClassifier<L extends Label = Label> extends VotingClassifier<L, KnnClassifierOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "KnnClassifier";

  constructor(options: KnnClassifierOptions = {}) {
    super(KnnClassifier.kind, options, ["k", "tieBreak", "classWeights"]);
  }

  /** The number of votes in the fitted model. */
  get k(): number {
    return this.getFittedState().k;
  }

  /** Fits `points` and a label for each, replacing any earlier rows. Returns this model. */
  fit<Given extends Label>(points: Rows, labels: ArrayLike<Given>, options?: FitOptions): KnnClassifier<Given>;
  /** Fits `points` and a row of labels for each. */
  fit<Given extends Label = number>(
    points: Rows,
    labels: LabelRows<Given>,
    options?: FitOptions,
  ): MultiOutputClassifier<KnnClassifier<Given>, Given>;
  fit(points: Rows, labels: TargetInput, options: FitOptions = {}): unknown {
    this.fitState(points, labels, options, { isStreaming: false });
    return this;
  }

  /** Adds rows to those fitted before, if there are any. Returns this model. */
  partialFit<Given extends Label>(
    points: Rows,
    labels: ArrayLike<Given>,
    options?: FitOptions,
  ): KnnClassifier<L | Given>;
  /** Adds rows with a row of labels for each. */
  partialFit<Given extends Label = number>(
    points: Rows,
    labels: LabelRows<Given>,
    options?: FitOptions,
  ): MultiOutputClassifier<KnnClassifier<Given>, Given>;
  partialFit(points: Rows, labels: TargetInput, options: FitOptions = {}): unknown {
    this.partialFitState(points, labels, options);
    return this;
  }
}

/** Predicts the class that the training rows within a radius of a point vote for. */
export class RadiusClassifier<L extends Label = Label, Fallback extends Label = never> extends VotingClassifier<
  L | Exclude<Fallback, "mostFrequent">,
  RadiusClassifierOptions<Fallback>
> {
  /** The name under which it is saved. */
  static override readonly kind = "RadiusClassifier";

  constructor(options: RadiusClassifierOptions<Fallback>) {
    super(RadiusClassifier.kind, options, ["radius", "fallback", "tieBreak", "classWeights"]);
    if (options.fallback !== undefined) checkLabel("fallback", options.fallback);
  }

  /** Fits `points` and a label for each, replacing any earlier rows. Returns this model. */
  fit<Given extends Label>(
    points: Rows,
    labels: ArrayLike<Given>,
    options?: FitOptions,
  ): RadiusClassifier<Given, Fallback>;
  /** Fits `points` and a row of labels for each. */
  fit<Given extends Label = number>(
    points: Rows,
    labels: LabelRows<Given>,
    options?: FitOptions,
  ): MultiOutputClassifier<RadiusClassifier<Given, Fallback>, Given | Exclude<Fallback, "mostFrequent">>;
  fit(points: Rows, labels: TargetInput, options: FitOptions = {}): unknown {
    this.fitState(points, labels, options, { isStreaming: false });
    return this;
  }

  /** Adds rows to those fitted before, if there are any. Returns this model. */
  partialFit<Given extends Label>(
    points: Rows,
    labels: ArrayLike<Given>,
    options?: FitOptions,
  ): RadiusClassifier<L | Given, Fallback>;
  /** Adds rows with a row of labels for each. */
  partialFit<Given extends Label = number>(
    points: Rows,
    labels: LabelRows<Given>,
    options?: FitOptions,
  ): MultiOutputClassifier<RadiusClassifier<Given, Fallback>, Given | Exclude<Fallback, "mostFrequent">>;
  partialFit(points: Rows, labels: TargetInput, options: FitOptions = {}): unknown {
    this.partialFitState(points, labels, options);
    return this;
  }
}
