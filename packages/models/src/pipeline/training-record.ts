// The input from which a pipeline refits its transformers: its oldest rows in a compact form, and then those of its log.
import type { Points } from "@knnkit/core";
import { getRowCount, type RowCollection } from "@knnkit/core/internal";
import { Normalizer } from "@knnkit/preprocess";
import { revealCategories, TermCounts } from "@knnkit/preprocess/internal";
import { describeScaledRows, recoverScaledRows, type ScaledRows } from "./scaled-rows";
import type { FlatSteps } from "./steps";
import {
  appendBatch,
  concatenateRows,
  copyBatch,
  mergeBatches,
  type TrainingBatch,
  type TrainingLog,
} from "./training-log";

/** All training rows of a pipeline. */
export interface TrainingRecord {
  /** The input of the oldest rows, if the log has only their targets and weights. */
  readonly compactRows: ScaledRows | TermCounts | undefined;
  readonly log: TrainingLog;
}

/** The arguments of a fit on all rows. */
export interface TrainingArguments {
  readonly input: unknown;
  readonly targets: unknown;
  readonly sampleWeights: ArrayLike<number> | undefined;
}

/** Records the arguments on which `steps` were just fitted. Returns undefined if they will never be refitted. */
export function createTrainingRecord(steps: FlatSteps, data: TrainingArguments): TrainingRecord | undefined {
  const { transformers, finalStep } = steps;
  if (!finalStep.partialFit || transformers.every((step) => step instanceof Normalizer)) return undefined;
  const compactRows = data.input instanceof TermCounts ? data.input : describeScaledRows(steps, data.input as Points);
  const batch = copyBatch(transformers[0], compactRows ? [] : data.input, data.targets, data.sampleWeights);
  return batch && { compactRows, log: appendBatch(undefined, batch) };
}

/** The arguments that fit copies of `steps` on all rows of `record`. */
export function readTrainingRecord(steps: FlatSteps, { compactRows, log }: TrainingRecord): TrainingArguments {
  const { batch } = mergeBatches(log);
  const [firstStep] = steps.transformers;
  if (compactRows instanceof TermCounts)
    return { ...batch, input: firstStep.countAllTerms?.(batch.input, compactRows) };
  if (compactRows) return { ...batch, input: concatenateRows([recoverScaledRows(steps, compactRows), batch.input]) };
  return firstStep.concealInput ? { ...batch, input: revealCategories(batch.input as object[]) } : batch;
}

/** What may be saved of `record`: term counts in place of texts, and digests of what the first step excludes. */
export function concealTrainingRecord(
  { transformers: [firstStep] }: FlatSteps,
  { compactRows, log }: TrainingRecord,
): Pick<TrainingRecord, "compactRows"> & TrainingBatch {
  const { batch } = mergeBatches(log);
  if (firstStep.countAllTerms) {
    const termCounts = firstStep.countAllTerms(batch.input, compactRows as TermCounts | undefined);
    return { ...batch, input: [], compactRows: firstStep.concealInput?.(termCounts) as TermCounts };
  }
  if (!firstStep.concealInput) return { ...batch, compactRows };
  const input = firstStep.concealInput(revealCategories(batch.input as object[])) as RowCollection;
  return { ...batch, input, compactRows };
}

/** The number of rows whose input is compact. */
export function countCompactRows(compactRows: TrainingRecord["compactRows"]): number {
  return compactRows instanceof TermCounts ? getRowCount(compactRows.counts) : (compactRows?.rowCount ?? 0);
}
