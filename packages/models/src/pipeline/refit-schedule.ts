// Decides when a pipeline that receives rows through `partialFit` refits its transformers.
import { isSparse } from "@knnkit/core";
import { isRefitDue } from "../refit-policy";
import type { TransformerStep } from "./steps";
import type { TrainingRecord } from "./training-record";

/** Urgent refits may process `initial` rows, plus `perRow` for each training row. That keeps their total cost linear. */
const URGENT_REFIT_BUDGET = { initial: 2 ** 19, perRow: 16 } as const;

/** The training rows of a pipeline, and how far its transformers lag behind them. */
export interface RefitSchedule extends TrainingRecord {
  /** The number of rows on which the transformers were last fitted. */
  readonly fittedRowCount: number;
  /** Whether a newer row consists largely of words or categories that the transformers ignore. */
  readonly isUrgent: boolean;
  /** The rows that urgent refits have processed. */
  readonly urgentRowCount: number;
}

/** Whether `step`, which mapped `input` to `output`, ignored a category, or at least a third of a text's terms. */
export function ignoresFeatures(step: TransformerStep, input: unknown, output: unknown): boolean {
  if (!step.countUnknown?.(input)) return false;
  if (!("vocabulary" in step && isSparse(output) && Array.isArray(input))) return true;
  return input.some((text, row) => {
    const unknownCount = step.countUnknown?.([text]) ?? 0;
    return unknownCount > 0 && 2 * unknownCount >= output.offsets[row + 1] - output.offsets[row];
  });
}

/** The `urgentRowCount` after a refit, or undefined if none is due. */
export function planRefit({ log, fittedRowCount, isUrgent, urgentRowCount }: RefitSchedule): number | undefined {
  const { rowCount } = log;
  if (isRefitDue(rowCount, fittedRowCount)) return urgentRowCount;
  const isAffordable = urgentRowCount + rowCount <= URGENT_REFIT_BUDGET.initial + URGENT_REFIT_BUDGET.perRow * rowCount;
  return isUrgent && isAffordable ? urgentRowCount + rowCount : undefined;
}
