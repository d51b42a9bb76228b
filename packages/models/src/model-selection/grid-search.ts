// Scores a grid of k, weights and metric. The k nearest rows are a prefix of any longer list, and a vote is a function of
// the list alone. So each fold is searched once for each metric, at the largest k, and all candidates are counted from
// that search. Their predictions equal those from refitting.
import type { OnProgress } from "@knnkit/core";
import type { MetricOption } from "@knnkit/metrics";
import { createRange, type Rows, validateNonEmptyRows, validateQueries } from "../neighbors/rows";
import type { SearchPacing, SearchSteps } from "../neighbors/search-task";
import { fitTransformers, transformQueries } from "../pipeline/steps";
import type { Scorer } from "../scoring/scorers";
import {
  allocatePredictions,
  countTargetRows,
  decodePredictions,
  type EncodedPredictions,
  type EncodedTargets,
} from "../targets";
import { indexTrainingData } from "../voting/fitted-state";
import { type LeaveOneOutRows, visitLeaveOneOut } from "../voting/leave-one-out";
import type { VotingOptions } from "../voting/options";
import {
  type IndexedTrainingSet,
  type NeighborhoodConsumer,
  PredictionCollector,
  visitNeighborhoods,
} from "../voting/predict";
import type { Weights } from "../voting/weights";
import {
  type CrossValidationContext,
  canShareIndex,
  type DataSubset,
  iterateFolds,
  restoreRowIndex,
  takeSubset,
  withOriginalRowIndices,
} from "./context";
import type { Fold } from "./folds";

/** One choice of weights and metric, and its scores. Each list has an entry for each k. */
export interface ParameterScores {
  readonly options: VotingOptions & { readonly weights: Weights; readonly metric: MetricOption };
  /** The score of each fold's held-out rows. */
  readonly validationScores: number[][];
  /** The score of each fold's training rows. */
  readonly trainingScores: number[][];
  /** The predictions of a leave-one-out that refits, which are scored together at the end. */
  pooledPredictions?: EncodedPredictions[];
}

/** Rows after the transformers, and their indices among all rows. */
interface TransformedSubset extends DataSubset<unknown> {
  readonly rows: Uint32Array;
}

/** For each setting, the predictions for each k. */
type GridPredictions = EncodedPredictions[][];

/** Fills in `ParameterScores`. Settings that share a metric share their searches. */
export class GridSearch {
  constructor(
    private readonly context: CrossValidationContext,
    private readonly ks: readonly number[],
    private readonly scorer: Scorer,
    private readonly scoresTraining: boolean,
    private readonly pacing: SearchPacing,
  ) {}

  /** Scores the settings of each metric. */
  *run(settingsByMetric: readonly ParameterScores[][]): SearchSteps {
    const { context } = this;
    const shared = settingsByMetric.filter(([{ options }]) => canShareIndex(context, options));
    const refitted = settingsByMetric.filter((settings) => !shared.includes(settings));
    const onProgress = refitted.length === 0 ? context.onProgress : undefined;
    for (const [i, settings] of shared.entries()) {
      yield* this.scoreWithSharedIndex(
        settings,
        onProgress && (({ done, total }) => onProgress({ done: i * total + done, total: shared.length * total })),
      );
    }
    if (refitted.length === 0) return;
    for (const fold of iterateFolds(context)) yield* this.scoreFold(fold, refitted);
    if (context.isLeaveOneOut) yield* this.scorePooledPredictions(refitted);
  }

  private *scoreWithSharedIndex(settings: ParameterScores[], onProgress: OnProgress | undefined): SearchSteps {
    const { input, targets, sampleWeights, rowCount } = this.context;
    const rows = this.context.leaveOneOutRows as LeaveOneOutRows;
    const state = indexTrainingData(
      { rows: rows.rows, targets, sampleWeights },
      settings[0].options,
      this.getMaxK(),
      rows,
    );
    const predictions = yield* this.collect(settings, targets, (consumer) =>
      visitLeaveOneOut(state, rows, consumer, this.pacing, onProgress),
    );
    this.record(settings, "validationScores", targets, predictions);
    yield* this.scoreTrainingRows(state, { input, targets, sampleWeights, rows: createRange(0, rowCount) }, settings);
  }

  private *scoreFold(fold: Fold, settingsByMetric: readonly ParameterScores[][]): SearchSteps {
    const { train, test } = this.transformFold(fold);
    for (const settings of settingsByMetric) {
      const state = this.fit(train, settings);
      const predictions = yield* this.predict(state, test, settings);
      if (this.context.isLeaveOneOut) this.pool(settings, fold.test, predictions);
      else {
        this.record(settings, "validationScores", test.targets, predictions);
        yield* this.scoreTrainingRows(state, train, settings);
      }
    }
  }

  /** The training scores of leave-one-out come from one fit on all rows. */
  private *scorePooledPredictions(settingsByMetric: readonly ParameterScores[][]): SearchSteps {
    const { targets, rowCount } = this.context;
    const allSettings = settingsByMetric.flat();
    this.record(
      allSettings,
      "validationScores",
      targets,
      allSettings.map(({ pooledPredictions = [] }) => pooledPredictions),
    );
    if (!this.scoresTraining) return;
    const { train } = this.transformFold({ train: createRange(0, rowCount), test: Uint32Array.of(0) });
    for (const settings of settingsByMetric) yield* this.scoreTrainingRows(this.fit(train, settings), train, settings);
  }

  private *scoreTrainingRows(
    state: IndexedTrainingSet,
    train: TransformedSubset,
    settings: ParameterScores[],
  ): SearchSteps {
    if (this.scoresTraining)
      this.record(settings, "trainingScores", train.targets, yield* this.predict(state, train, settings));
  }

  /** Both sides of a fold, after copies of the transformers that were fitted on its training rows alone. */
  private transformFold(fold: Fold): { train: TransformedSubset; test: TransformedSubset } {
    const { context } = this;
    const [train, test] = [takeSubset(context, fold.train), takeSubset(context, fold.test)];
    const { transformers, output } =
      context.transformers.length === 0
        ? { transformers: [], output: train.input }
        : withOriginalRowIndices(fold.train, () =>
            fitTransformers(context.transformers, train.input, decodePredictions(train.targets), context.task),
          );
    const input = withOriginalRowIndices(fold.test, () => transformQueries(transformers, test.input));
    return { train: { ...train, input: output, rows: fold.train }, test: { ...test, input, rows: fold.test } };
  }

  private getMaxK(): number {
    return this.ks[this.ks.length - 1];
  }

  private fit(
    { input, targets, sampleWeights, rows }: TransformedSubset,
    [{ options }]: ParameterScores[],
  ): IndexedTrainingSet {
    return withOriginalRowIndices(rows, () =>
      indexTrainingData({ rows: validateNonEmptyRows(input as Rows), targets, sampleWeights }, options, this.getMaxK()),
    );
  }

  private *predict(
    state: IndexedTrainingSet,
    { input, targets, rows }: TransformedSubset,
    settings: ParameterScores[],
  ): SearchSteps<GridPredictions> {
    try {
      const queries = validateQueries(input as Rows, state.points.index, state.points.isSparse);
      return yield* this.collect(settings, targets, (consumer) =>
        visitNeighborhoods(state, queries, consumer, { pacing: this.pacing }),
      );
    } catch (error) {
      throw restoreRowIndex(error, rows);
    }
  }

  private *collect(
    settings: ParameterScores[],
    truth: EncodedTargets,
    search: (consumer: NeighborhoodConsumer) => SearchSteps,
  ): SearchSteps<GridPredictions> {
    const collectors = settings.map(
      ({ options }) => new PredictionCollector(truth, countTargetRows(truth), this.ks, options),
    );
    yield* search((neighborhood) => {
      const visitors = collectors.map(({ consume }) => consume(neighborhood));
      return (query) => {
        for (const visit of visitors) visit(query);
      };
    });
    return collectors.map(({ predictions }) => predictions);
  }

  private record(
    settings: ParameterScores[],
    field: "validationScores" | "trainingScores",
    truth: EncodedTargets,
    predictions: GridPredictions,
  ): void {
    for (const [i, setting] of settings.entries()) {
      for (const [kIndex, scores] of setting[field].entries()) scores.push(this.scorer(truth, predictions[i][kIndex]));
    }
  }

  private pool(settings: ParameterScores[], rows: Uint32Array, predictions: GridPredictions): void {
    const { targets, rowCount } = this.context;
    for (const [i, setting] of settings.entries()) {
      setting.pooledPredictions ??= this.ks.map(() => allocatePredictions(targets, rowCount));
      for (const [kIndex, pooled] of setting.pooledPredictions.entries()) {
        const width = pooled.length / rowCount;
        for (const [j, row] of rows.entries())
          pooled.set(predictions[i][kIndex].subarray(j * width, (j + 1) * width), row * width);
      }
    }
  }
}
