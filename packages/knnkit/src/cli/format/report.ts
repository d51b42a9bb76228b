// The HTML report of `train`.
import { createRandom } from "@knnkit/core";
import { confusionMatrix } from "@knnkit/models";
import type { TableSummary } from "@knnkit/tabular";
import { computeProbabilityCharts, type TrainingRun, takeSubset } from "@knnkit/tabular/internal";

const SAMPLE_SIZE = 2000;
const MAX_MATRIX_CLASS_COUNT = 40;

/** Renders the report on a training run. It loads @knnkit/plot on demand. */
export async function renderReport(
  summary: TableSummary & { source: string },
  { dataset: { trainingSet }, validation, model: { predictor } }: TrainingRun,
): Promise<string> {
  const { reportHtml } = await import("@knnkit/plot");
  const { actual, predicted } = validation.heldOut;
  const { classes } = summary;
  const { tuning } = validation.model;
  const sample = takeSubset(trainingSet, createRandom().sample(trainingSet.rows.length, SAMPLE_SIZE));
  const predictions = classes ? undefined : { actual: actual as number[], predicted: predicted as number[] };
  return reportHtml({
    ...summary,
    ...(validation.probabilities && computeProbabilityCharts(actual, validation.probabilities, predictor.classes)),
    curve: tuning?.voting.classWeights ? { ...tuning.curve, scoreName: "balanced accuracy" } : tuning?.curve,
    sample: { points: predictor.encodeRows(sample.rows), labels: sample.targets },
    confusion: classes && classes.length <= MAX_MATRIX_CLASS_COUNT ? confusionMatrix(actual, predicted) : undefined,
    predictions,
  });
}
