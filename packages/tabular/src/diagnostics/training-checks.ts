// Detects properties of a training table that inflate the score or degrade the model.
import { getRowLocation } from "@knnkit/datasets/internal";
import { countValues } from "../arrays";
import type { PredictedTargets } from "../evaluation/scores";
import type { InputTable } from "../schema/input";
import type { TrainingSet } from "../schema/training-set";
import { type Finding, MIN_CLASS_SIZE } from "./diagnostic";

const SAMPLE_SIZE = 2000;
/** Fewer distinct values, such as "1st" to "3rd", work well as categories. */
const MIN_MEASUREMENT_COUNT = 6;
const MEASUREMENT_PATTERN = /^-?\d[\d.,]* ?([\p{L}°²³/]{1,6})$/u;

/** Finds rows that equal an earlier one in the features and the target. */
export function findDuplicateRows({ rows, targets }: TrainingSet, table: InputTable): Finding[] {
  const firstIndexByKey = new Map<string, number>();
  let count = 0;
  let example: [duplicateIndex: number, originalIndex: number] | undefined;
  rows.forEach((row, rowIndex) => {
    const key = `${row.join("\0")}\0${targets[rowIndex]}`;
    const firstIndex = firstIndexByKey.get(key);
    if (firstIndex === undefined) firstIndexByKey.set(key, rowIndex);
    else if (count++ === 0) example = [rowIndex, firstIndex];
  });
  if (!example) return [];
  return [
    {
      code: "duplicate-rows",
      count,
      ...getRowLocation(table, example[0]),
      original: getRowLocation(table, example[1]),
    },
  ];
}

/** Finds the minority classes that are the prediction for none of their held-out rows. `column` is the name of the target. */
export function findUnpredictedClasses({ actual, predicted }: PredictedTargets, column: string): Finding[] {
  const predictedClasses = new Set(predicted.filter((label, row) => label === actual[row]));
  const classSizes = countValues(actual);
  const meanSize = actual.length / classSizes.size;
  const classes = [...classSizes].filter(
    ([label, size]) => size >= MIN_CLASS_SIZE && size < meanSize && !predictedClasses.has(label),
  );
  return classes.length === 0
    ? []
    : [{ code: "class-never-predicted", column, count: classes.length, value: classes[0][0] }];
}

/** Finds classes so rare that they may be typos. `column` is the name of the target. */
export function findRareClasses({ task, targets }: TrainingSet, column: string): Finding[] {
  if (task === "regression") return [];
  const rareClasses = [...countValues(targets)].filter(([, classSize]) => classSize < MIN_CLASS_SIZE);
  return rareClasses.length === 0
    ? []
    : [{ code: "rare-classes", column, count: rareClasses.length, value: rareClasses[0][0] }];
}

/** Finds the columns whose values are mostly like "12 kg". Findings are saved, so it reports the unit and no cell. */
export function findNumbersWithUnits({ columns, rows }: InputTable): Finding[] {
  const sample = rows.slice(0, SAMPLE_SIZE);
  return columns.flatMap((column, columnIndex) => {
    const cells = sample
      .map((row) => row[columnIndex])
      .filter((cell): cell is string => typeof cell === "string" && MEASUREMENT_PATTERN.test(cell));
    if (cells.length <= sample.length / 2 || new Set(cells).size < MIN_MEASUREMENT_COUNT) return [];
    return { code: "numbers-with-unit", column, unit: cells[0].replace(MEASUREMENT_PATTERN, "$1") };
  });
}
