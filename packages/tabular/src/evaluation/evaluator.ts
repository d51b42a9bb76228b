// Scores a fitted model on labeled rows, batch by batch.
import type { Label, Task } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import { meanAbsoluteError } from "@knnkit/models";
import { createDiagnosticReport, type DiagnosticReport } from "../diagnostics/diagnostic";
import { FindingCounter } from "../diagnostics/query-checks";
import { countTrainingRows } from "../diagnostics/training-rows";
import type { TableModelState } from "../model-state";
import type { PredictionBatch } from "../prediction/batch-predictor";
import { applyConventions } from "../schema/conventions";
import type { InputTable } from "../schema/input";
import { findSchemaColumn } from "../schema/schema-aligner";
import { type CategoryMatcher, createCategoryMatcher } from "../schema/spellings";
import { selectLabeledRows } from "../schema/target";
import {
  type ClassRecall,
  computeClassRecalls,
  computeScore,
  ProbabilityScorer,
  predictBaseline,
  type SecondaryScores,
} from "./scores";

/** The score of a model on labeled rows. `knnkit evaluate --json` prints it. */
export interface TableEvaluation extends Omit<SecondaryScores, "interval">, DiagnosticReport {
  /** Whether the target holds classes or numbers. */
  readonly task: Task;
  /** The name of the target column. */
  readonly target: string;
  /** The number of rows that have a target. */
  readonly rows: number;
  /** Accuracy or R². */
  readonly score: number;
  /** The score of the majority class, or of the mean, of the training rows. */
  readonly baseline: number;
  /** For classification, the recall of each class. */
  readonly classes?: readonly ClassRecall[];
}

/** Pass each batch to `takeLabeledRows`, and the predictions for the result to `addPredictions`, in the same order. */
export class Evaluator {
  /** The targets and the predictions so far. */
  readonly targets: { actual: Label[]; predicted: Label[] } = { actual: [], predicted: [] };
  private readonly findingCounter: FindingCounter;
  private readonly matchClass: CategoryMatcher;
  private readonly probabilityScorer: ProbabilityScorer;
  private unlabeledCount = 0;
  private trainingRowCount = 0;

  constructor(private readonly model: TableModelState) {
    this.findingCounter = new FindingCounter(model.schema);
    this.probabilityScorer = new ProbabilityScorer(model.predictor.classes);
    const hasTextClasses = model.schema.target.valueType === "string";
    this.matchClass = createCategoryMatcher(hasTextClasses ? (model.predictor.classes as string[]) : []);
  }

  /** Records the targets of `batch`, and returns the rows that have one. */
  takeLabeledRows(batch: InputTable): InputTable {
    const { schema } = this.model;
    const { table, targets } = selectLabeledRows(
      applyConventions(batch, schema.conventions),
      findSchemaColumn(batch, schema, schema.target.name),
      schema.target,
    );
    this.unlabeledCount += batch.rows.length - targets.length;
    for (const target of targets)
      this.targets.actual.push(typeof target === "string" ? (this.matchClass(target) ?? target) : target);
    return table;
  }

  /** Records the predictions of a batch, which must include the probabilities. */
  addPredictions({ rows, predictions, probabilities, nearestDistances, findings }: PredictionBatch): void {
    const { actual, predicted } = this.targets;
    const { rowHashes } = this.model;
    this.findingCounter.addFindings(findings);
    if (probabilities)
      this.probabilityScorer.addRows(actual.slice(predicted.length, predicted.length + rows.length), probabilities);
    for (let row = 0; row < predictions.length; row++) predicted.push(predictions[row]);
    if (rowHashes) this.trainingRowCount += countTrainingRows(rows, rowHashes);
    else {
      // Format 1 has no hashes. A row with a finding has a value that no training row has.
      const unusualRows = new Set(findings.map(({ rowIndex }) => rowIndex));
      this.trainingRowCount += nearestDistances.filter(
        (distance, row) => distance === 0 && !unusualRows.has(row),
      ).length;
    }
  }

  /** Scores all rows so far. */
  computeEvaluation(): TableEvaluation {
    const { name: column, task } = this.model.schema.target;
    const { actual } = this.targets;
    if (actual.length === 0)
      throw createRangeError("empty-input", `no row has a value of ${formatValue(column)}`, { column });
    const findings = this.findingCounter.listFindings();
    if (this.unlabeledCount > 0) findings.push({ code: "missing-target", column, count: this.unlabeledCount });
    if (this.trainingRowCount > actual.length / 2)
      findings.push({ code: "training-rows", count: this.trainingRowCount });
    return {
      task,
      target: column,
      rows: actual.length,
      score: computeScore(task, this.targets),
      baseline: computeScore(task, predictBaseline(task, this.model.predictor.targets, actual)),
      ...(task === "classification"
        ? { ...this.probabilityScorer.computeScores(), classes: computeClassRecalls(this.targets) }
        : { meanAbsoluteError: meanAbsoluteError(actual as number[], this.targets.predicted as number[]) }),
      ...createDiagnosticReport(findings),
    };
  }
}
