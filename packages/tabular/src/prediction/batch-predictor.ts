// Predicts whole tables, with one array for each output. `TableModel.predict` and the command both build on it.
import type { Label, Matrix } from "@knnkit/core";
import { calibrateVotes, findMaxColumns } from "@knnkit/models/internal";
import { findDistantRows, type RowFinding } from "../diagnostics/query-checks";
import type { TableModelState } from "../model-state";
import type { CellOptions, ExecutionOptions } from "../options";
import type { FeatureRow } from "../schema/features";
import type { InputTable } from "../schema/input";
import { SchemaAligner } from "../schema/schema-aligner";
import { checkIntervalLevel, computeHalfWidths } from "./intervals";
import type { OutputRequest, PredictorOutputs } from "./table-predictor";

/** The outputs to compute besides the predictions. */
export interface BatchRequest {
  /** Whether a classification has `probabilities`. */
  readonly includeProbabilities?: boolean;
  /** The coverage of a regression's intervals. */
  readonly interval?: number;
  /** The number of `neighbors` to list for each row; it may be Infinity. */
  readonly maxNeighborCount?: number;
}

/** A table with its predictions. */
export interface PredictionBatch {
  readonly table: InputTable;
  /** Its parsed features. */
  readonly rows: readonly FeatureRow[];
  readonly predictions: ArrayLike<Label>;
  readonly nearestDistances: Float64Array;
  /** In classification: the predicted class's fraction of the vote or, for a blend, its probability. */
  readonly shares?: Float64Array;
  /** On request: a row for each row, and a column for each class. */
  readonly probabilities?: Matrix<Float64Array>;
  /** On request: half the width of each row's interval. */
  readonly halfWidths?: Float64Array;
  /** On request: the training rows behind each prediction. */
  readonly neighbors: NonNullable<PredictorOutputs["neighbors"]>;
  /** The ways in which its rows differ from the training data. */
  readonly findings: readonly RowFinding[];
}

/** Parses, checks and predicts the rows of tables. */
export class BatchPredictor {
  private readonly aligner: SchemaAligner;
  private readonly outputRequest: OutputRequest;

  constructor(
    private readonly model: TableModelState,
    private readonly request: BatchRequest = {},
  ) {
    const { includeProbabilities, interval, maxNeighborCount } = request;
    if (interval !== undefined) checkIntervalLevel(interval, model.intervalModel);
    this.aligner = new SchemaAligner(model.schema);
    this.outputRequest = {
      includeVotes: includeProbabilities,
      includeSpreads: interval !== undefined,
      maxNeighborCount,
    };
  }

  /** Predicts `table` on the calling thread. */
  predictTable(table: InputTable, options: CellOptions): PredictionBatch {
    const aligned = this.aligner.alignTable(table, options);
    return this.createBatch(table, aligned, this.model.predictor.predictRows(aligned.rows, this.outputRequest));
  }

  /** Predicts `table` on `options.pool`. */
  async predictTableAsync(table: InputTable, options: CellOptions & ExecutionOptions): Promise<PredictionBatch> {
    const aligned = this.aligner.alignTable(table, options);
    return this.createBatch(
      table,
      aligned,
      await this.model.predictor.predictRowsAsync(aligned.rows, this.outputRequest, options),
    );
  }

  /** Predicts a stream of tables in order. It reads one while the previous one is searched, and holds no others. */
  async *predictBatches(
    tables: AsyncIterable<InputTable>,
    options: CellOptions & ExecutionOptions,
  ): AsyncGenerator<PredictionBatch> {
    let previous: Promise<PredictionBatch> | undefined;
    for await (const table of tables) {
      const current = this.predictTableAsync(table, options);
      // Prevents an unhandled rejection: the error is thrown when this batch is awaited.
      current.catch(() => undefined);
      if (previous) yield await previous;
      previous = current;
    }
    if (previous) yield await previous;
  }

  private createBatch(
    table: InputTable,
    { rows, findings }: { rows: FeatureRow[]; findings: RowFinding[] },
    { predictions, nearestDistances, shares, votes, spreads, neighbors = [] }: PredictorOutputs,
  ): PredictionBatch {
    const { calibration, intervalModel, outOfDistributionThreshold } = this.model;
    const { includeProbabilities, interval } = this.request;
    const probabilities = votes && calibration ? calibrateVotes(votes, calibration) : votes;
    const getProbability = (column: number, row: number): number =>
      (probabilities as Matrix).data[row * (votes as Matrix).cols + column];
    return {
      ...{ table, rows, predictions, nearestDistances, neighbors },
      shares: shares ?? (votes && Float64Array.from(findMaxColumns(votes), getProbability)),
      probabilities: includeProbabilities ? probabilities : undefined,
      halfWidths:
        interval && intervalModel && spreads
          ? computeHalfWidths(intervalModel, { spreads, nearestDistances }, interval)
          : undefined,
      findings: findings.concat(findDistantRows(table, nearestDistances, outOfDistributionThreshold)),
    };
  }
}
