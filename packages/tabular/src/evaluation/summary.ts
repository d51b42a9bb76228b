// The results of training: as the data that a model saves, and as the summary that users read.
import type { Task } from "@knnkit/core";
import type { BlendComponent } from "@knnkit/models";
import { createDiagnosticReport, type DiagnosticReport, type Finding } from "../diagnostics/diagnostic";
import type { OptionChoice } from "../options";
import type { PredictorDescription } from "../prediction/table-predictor";
import { formatColumnPlan } from "../schema/format-plan";
import type { ColumnPlan } from "../schema/infer-column";
import { formatScoring, formatValidationPlan, type ValidationPlan } from "../validation/validation-plan";
import type { ClassRecall, SecondaryScores } from "./scores";

/** The decisions and scores of a training run, without English text. */
export interface TrainingRecord {
  readonly score: number;
  readonly scoreStandardDeviation: number;
  readonly baselineScore: number;
  readonly secondaryScores: SecondaryScores;
  readonly scoring: OptionChoice<"scoring">;
  readonly scoredRowCount: number;
  readonly validationPlan: ValidationPlan;
  readonly scale: OptionChoice<"scale">;
  readonly impute: OptionChoice<"impute">;
  readonly columnWeights: boolean;
  readonly classRecalls?: readonly ClassRecall[];
  readonly columnPlans: readonly ColumnPlan[];
  /** For each feature, the increase of the squared error when its values are permuted. */
  readonly importances?: readonly number[];
  readonly findings: readonly Finding[];
}

/** What is known of every table model, including one saved by knnkit 0.1. */
export interface ModelDescription extends PredictorDescription {
  /** Whether the target holds classes or numbers. */
  readonly task: Task;
  /** The name of the target column. */
  readonly target: string;
  /** The number of training rows. */
  readonly rows: number;
}

/** What training did with a column, as data and in words. */
export type ColumnSummary = ColumnPlan & {
  /** The same in English. */
  readonly treatment: string;
  /** Its fraction of the total permutation importance. Absent for an excluded column, and above 100 features. */
  readonly importance?: number;
};

/** The result of training. `knnkit train --json` prints it. */
export interface TableSummary extends ModelDescription, SecondaryScores, DiagnosticReport {
  /** Accuracy or R², on rows that tuning did not use. */
  readonly score: number;
  /** The standard deviation of the score between the folds, or between fifths of the held-out rows. */
  readonly spread: number;
  /** The score of the majority class, or of the mean. */
  readonly baseline: number;
  /** How the scored rows were kept from tuning. */
  readonly scoring: OptionChoice<"scoring">;
  /** How rows were held out, and why. */
  readonly validation: ValidationPlan;
  /** `scoring` and `validation` in English. */
  readonly validationDescription: string;
  /** For a blend, its components in English. */
  readonly modelDescription?: string;
  /** How numbers are scaled. */
  readonly scale: OptionChoice<"scale">;
  /** Whether a weight was learned for each column. */
  readonly columnWeights: boolean;
  /** For classification, the recall of each class on the scored rows. */
  readonly classes?: readonly ClassRecall[];
  /** Every column but the target. */
  readonly columns: readonly ColumnSummary[];
}

function summarizeColumns({ columnPlans, importances, impute }: TrainingRecord): ColumnSummary[] {
  const totalImportance = importances?.reduce((sum, importance) => sum + importance, 0) || 1;
  let featureIndex = 0;
  return columnPlans.map((plan) => ({
    ...plan,
    treatment: formatColumnPlan(plan, impute),
    ...(importances && plan.type !== "excluded" && { importance: importances[featureIndex++] / totalImportance }),
  }));
}

const METHOD_NAMES = { vote: "weighted votes", linear: "local linear fits", kriging: "local kriging" };

function formatBlend(components: readonly BlendComponent[]): string {
  const parts = [...Map.groupBy(components, ({ method }) => method)]
    .map(([method, members]) => ({ method, weight: members.reduce((sum, { weight }) => sum + weight, 0) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ method, weight }) => `${Math.round(100 * weight)}% ${METHOD_NAMES[method]}`);
  const metrics = [...new Set(components.map(({ metric }) => metric))].join(" and ");
  return `a blend (${parts.join(", ")}) on learned ${metrics} distances`;
}

/** Creates the summary. It shares no object with its arguments, so changing it does not change what a model saves. */
export function createSummary(
  { task, target, rows, k, weights, metric, blend }: ModelDescription,
  training: TrainingRecord,
): TableSummary {
  const { score, scoreStandardDeviation: spread, baselineScore: baseline, scoring, scale, columnWeights } = training;
  const { secondaryScores, scoredRowCount, validationPlan: validation, classRecalls } = training;
  const validationDescription = `${formatScoring(scoring, scoredRowCount)}; ${formatValidationPlan(validation)}`;
  return structuredClone({
    ...{ task, target, rows, score, spread, baseline, ...secondaryScores, scoring, validation, validationDescription },
    ...{ k, weights, metric, scale, columnWeights },
    ...(blend && { blend, modelDescription: formatBlend(blend) }),
    ...(classRecalls && { classes: classRecalls }),
    columns: summarizeColumns(training),
    ...createDiagnosticReport(training.findings),
  });
}
