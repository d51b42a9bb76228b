import type { Label, SavedBytes } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import type { RowLocation } from "@knnkit/datasets/csv";
import { getRowLocation, recordsToTable } from "@knnkit/datasets/internal";
import { createDiagnostic, type Diagnostic } from "./diagnostics/diagnostic";
import { Evaluator, type TableEvaluation } from "./evaluation/evaluator";
import { createSummary, type ModelDescription, type TableSummary } from "./evaluation/summary";
import { describeModel, type TableModelState } from "./model-state";
import {
  type CellOptions,
  checkTableOptions,
  type ExecutionOptions,
  type OptionName,
  type TablePredictOptions,
} from "./options";
import { BatchPredictor, type PredictionBatch } from "./prediction/batch-predictor";
import { type TableInput, toInputTable } from "./schema/input";
import { readTableModel, writeTableModel } from "./serialization/container";

const CELL_OPTION_NAMES = ["decimal", "dateOrder", "na"] as const;

/** The probability of one class. */
export interface ClassProbability {
  /** The class. */
  readonly label: Label;
  /** Its calibrated probability or, if `k`, `weights` and `metric` were all fixed, its fraction of the vote. */
  readonly probability: number;
}

/** The prediction for one record. */
export interface TablePrediction {
  /** The predicted class or number. */
  readonly prediction: Label;
  /** For classification, the probability of every class, in ascending order of label. */
  readonly probabilities?: readonly ClassProbability[];
  /** With the option `interval`, the lower end of the prediction interval. */
  readonly lower?: number;
  /** With the option `interval`, its upper end. */
  readonly upper?: number;
  /** The ways in which the record differs from the training data. */
  readonly warnings: readonly Diagnostic[];
}

/** A training row that voted: `row` is its index among the records, or `line` its line in the file. */
export interface TableNeighbor extends RowLocation {
  /** Its class or number. */
  readonly target: Label;
  /** Its distance from the record, after encoding. */
  readonly distance: number;
  /** Its fraction of the vote. The shares sum to 1. In a blend, a local fit can make some negative. */
  readonly share: number;
}

/** A prediction, with the training rows that determined it. */
export interface TableExplanation extends TablePrediction {
  /** Nearest first. The prediction is the sum of share × target, or the class with the greatest total share. */
  readonly neighbors: readonly TableNeighbor[];
}

/** A fitted model of a table, from `trainTableModel` or `TableModel.fromBytes`. */
export class TableModel {
  /** What `knnkit train --json` prints. A model that knnkit 0.1 saved has only the fields of `ModelDescription`. */
  readonly summary: ModelDescription & Partial<TableSummary>;
  readonly #state: TableModelState;
  readonly #batchPredictor: BatchPredictor;

  /** @hidden */
  constructor(state: TableModelState) {
    const description = describeModel(state);
    this.summary = state.training ? createSummary(description, state.training) : description;
    this.#state = state;
    this.#batchPredictor = new BatchPredictor(state, { includeProbabilities: true });
  }

  /** Loads the result of `toBytes`, or a file that `knnkit train --out` wrote. */
  static fromBytes(bytes: SavedBytes, ...extraArguments: never[]): TableModel {
    checkNoOptions("TableModel.fromBytes", extraArguments);
    return new TableModel(readTableModel(bytes));
  }

  /** Predicts each record. Columns are matched by name, and those that the model does not use are ignored. */
  predict(records: TableInput, options: TablePredictOptions = {}): TablePrediction[] {
    const batchPredictor = this.#getBatchPredictor("TableModel.predict", options, CELL_OPTION_NAMES);
    if (isEmptyArray(records)) return [];
    return this.#toPredictions(batchPredictor.predictTable(toInputTable(records, options), options));
  }

  /** Resolves to the result of `predict`, with the search run by `options.pool`. */
  async predictAsync(
    records: TableInput,
    options: TablePredictOptions & ExecutionOptions = {},
  ): Promise<TablePrediction[]> {
    const batchPredictor = this.#getBatchPredictor("TableModel.predictAsync", options, [
      ...CELL_OPTION_NAMES,
      "pool",
      "signal",
    ]);
    if (isEmptyArray(records)) return [];
    return this.#toPredictions(await batchPredictor.predictTableAsync(toInputTable(records, options), options));
  }

  /** Predicts one record, and lists every training row that has a share in the prediction. */
  explain(record: object, options: TablePredictOptions = {}): TableExplanation {
    const { predictor, source } = this.#state;
    const batchPredictor = this.#getBatchPredictor("TableModel.explain", options, CELL_OPTION_NAMES, Infinity);
    const batch = batchPredictor.predictTable(toInputTable(recordsToTable([record], "record"), options), options);
    const neighbors = batch.neighbors[0].map(({ id, distance, share }) => ({
      ...getRowLocation(source, id),
      target: predictor.targets[id],
      distance,
      share,
    }));
    return { ...this.#toPredictions(batch)[0], neighbors };
  }

  /** Scores the model on records that have the target column. Records without a target are left out. */
  evaluate(records: TableInput, options: CellOptions = {}): TableEvaluation {
    checkTableOptions("TableModel.evaluate", options, CELL_OPTION_NAMES);
    if (isEmptyArray(records))
      throw createRangeError("empty-input", "records must not be empty", { parameter: "records" });
    const evaluator = new Evaluator(this.#state);
    evaluator.addPredictions(
      this.#batchPredictor.predictTable(evaluator.takeLabeledRows(toInputTable(records, options)), options),
    );
    return evaluator.computeEvaluation();
  }

  /** Saves the model, which includes the encoded training rows, for `fromBytes` or for `knnkit predict`. */
  toBytes(...extraArguments: never[]): Uint8Array<ArrayBuffer> {
    checkNoOptions("TableModel.toBytes", extraArguments);
    return writeTableModel(this.#state);
  }

  /** Validates the `options` of the method `owner`, which takes `interval` and those in `names`. */
  #getBatchPredictor(
    owner: string,
    options: TablePredictOptions,
    names: readonly OptionName[],
    maxNeighborCount?: number,
  ): BatchPredictor {
    checkTableOptions(owner, options, [...names, "interval"]);
    const { interval } = options;
    if (interval === undefined && maxNeighborCount === undefined) return this.#batchPredictor;
    return new BatchPredictor(this.#state, { includeProbabilities: true, interval, maxNeighborCount });
  }

  #toPredictions(batch: PredictionBatch): TablePrediction[] {
    const { classes } = this.#state.predictor;
    const { probabilities: matrix, halfWidths } = batch;
    const results = Array.from(batch.predictions, (prediction, row) => ({
      prediction,
      ...(halfWidths && {
        lower: (prediction as number) - halfWidths[row],
        upper: (prediction as number) + halfWidths[row],
      }),
      ...(matrix && {
        probabilities: classes.map((label, i) => ({ label, probability: matrix.data[row * matrix.cols + i] })),
      }),
      warnings: [] as Diagnostic[],
    }));
    for (const { rowIndex, finding } of batch.findings) results[rowIndex].warnings.push(createDiagnostic(finding));
    return results;
  }
}

/** An empty array of records has no columns to match. */
function isEmptyArray(records: TableInput): boolean {
  return Array.isArray(records) && records.length === 0;
}
