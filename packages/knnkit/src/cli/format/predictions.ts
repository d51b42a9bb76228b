// The output of `predict`: each input row, followed by its prediction.
import { rowOf } from "@knnkit/core";
import type { TableCell } from "@knnkit/datasets/csv";
import type { PredictionBatch, TableModelState } from "@knnkit/tabular/internal";

const SHARE_PRECISION = 1e4;
const PROBABILITY_DIGIT_COUNT = 8;

/** Returns the input's column names, and then the added ones. An added name that the input has gets a numeric suffix. */
export function formatPredictionHeader(
  { table: { columns }, shares, probabilities, halfWidths }: PredictionBatch,
  { predictor }: TableModelState,
  neighborCount: number,
): string[] {
  const addedNames = shares ? ["prediction", "share"] : ["prediction"];
  if (probabilities) for (const label of predictor.classes) addedNames.push(`probability_${label}`);
  if (halfWidths) addedNames.push("lower", "upper");
  for (let rank = 1; rank <= neighborCount; rank++)
    addedNames.push(...["line", "target", "distance"].map((field) => `neighbor_${rank}_${field}`));
  const toUniqueName = (name: string, suffix = 1): string => {
    const candidate = suffix === 1 ? name : `${name}_${suffix}`;
    return columns.includes(candidate) ? toUniqueName(name, suffix + 1) : candidate;
  };
  return [...columns, ...addedNames.map((name) => toUniqueName(name))];
}

/** Returns the output rows of a batch, each with its `neighborCount` nearest training rows. */
export function formatPredictionRows(
  { table, predictions, shares, probabilities, halfWidths, neighbors }: PredictionBatch,
  { source, predictor }: TableModelState,
  neighborCount: number,
): TableCell[][] {
  return table.rows.map((cells, row) => {
    const output = [...cells, predictions[row]];
    if (shares) output.push(Math.round(SHARE_PRECISION * shares[row]) / SHARE_PRECISION);
    if (probabilities)
      for (const value of rowOf(probabilities, row)) output.push(Number(value.toPrecision(PROBABILITY_DIGIT_COUNT)));
    if (halfWidths)
      output.push((predictions[row] as number) - halfWidths[row], (predictions[row] as number) + halfWidths[row]);
    for (let rank = 0; rank < neighborCount; rank++) {
      const { id, distance } = neighbors[row][rank];
      output.push(source.lines[id], predictor.targets[id], distance);
    }
    return output;
  });
}
