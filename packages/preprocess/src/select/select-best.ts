import {
  checkChoice,
  checkInteger,
  createRandom,
  isSparse,
  type Points,
  type SparseMatrix,
  type SparsePoints,
  type TargetInput,
  type Task,
  toMatrix,
  toSparse,
  transposeSparse,
} from "@knnkit/core";
import { createValueError, DEFAULT_SEED } from "@knnkit/core/internal";
import { checkNonEmpty, TASKS } from "../base-transformer";
import { checkClassCount, readTargets, resolveTask, type Targets } from "../targets";
import { estimateInformation, tabulateInformation } from "./mutual-information";
import { type Selection, Selector } from "./selector";

/** The options of `SelectBest`. */
export interface SelectBestOptions {
  /** The maximum number of columns to select. Default: 10. */
  readonly count?: number;
  /** "chiSquare" is for counts and other values of at least 0. Default: "mutualInformation". */
  readonly score?: "mutualInformation" | "chiSquare";
  /** Regression needs mutual information and dense points. Default: "auto", the task of a pipeline's model, or else classification. */
  readonly task?: Task | "auto";
  /** The number of neighbors from which mutual information is estimated. Default: 3. */
  readonly k?: number;
  /** Seeds the noise that breaks ties in that estimate. */
  readonly seed?: number;
}

/** Selects the columns with the highest univariate scores. Of tied columns, those with lower indices are selected. */
export class SelectBest extends Selector<Required<SelectBestOptions>> {
  /** The name under which the class is saved. */
  static override readonly kind = "SelectBest";

  constructor(options: SelectBestOptions = {}) {
    super(options, {
      count: 10,
      score: "mutualInformation",
      task: "auto",
      k: 3,
      seed: DEFAULT_SEED,
    });
    const { count, score, task, k, seed } = this.options;
    checkInteger("count", count, 1);
    checkChoice("score", score, ["mutualInformation", "chiSquare"]);
    checkScoreSupportsTask(score, task);
    checkChoice("task", task, [...TASKS, "auto"]);
    checkInteger("k", k, 1);
    createRandom(seed);
  }

  protected fitState(
    points: Points | SparsePoints,
    labels: TargetInput | undefined,
    fitTask: Task | undefined,
  ): Selection {
    const task = resolveTask(this.options.task, fitTask);
    const { count, score, k, seed } = this.options;
    checkScoreSupportsTask(score, task);
    const usesSparseColumns = score === "chiSquare" || (isSparse(points) && task === "classification");
    const matrix = checkNonEmpty(usesSparseColumns ? toSparse(points) : toMatrix(points as Points));
    const targets = checkClassCount(readTargets(labels, matrix.rows, task));
    let scores: Float64Array;
    if ("data" in matrix) scores = estimateInformation(matrix, targets, k, seed);
    else scores = (score === "chiSquare" ? computeChiSquare : tabulateInformation)(transposeSparse(matrix), targets);
    return { scores, selectedColumns: rankColumns(scores).slice(0, count).sort() };
  }
}

function checkScoreSupportsTask(score: SelectBestOptions["score"], task: Task | "auto"): void {
  if (score !== "chiSquare" || task !== "regression") return;
  throw createValueError("task", '"classification" if score is "chiSquare"', task, "string");
}

/** Orders the columns by descending score. Scores that differ only by rounding error, which depends on row order, tie. */
function rankColumns(scores: Float64Array): Uint32Array {
  const maxScore = scores.reduce((max, score) => Math.max(max, score));
  // The offset absorbs the error of scores near 0.
  const rounded = Float32Array.from(scores, (score) => score / (maxScore || 1) + 1e-6 / Math.max(1, maxScore));
  return Uint32Array.from(scores.keys()).sort((a, b) => rounded[b] - rounded[a] || a - b);
}

/** Computes, for each row of `columns`, the chi-square statistic of its sums by class against the class frequencies. */
function computeChiSquare(columns: SparseMatrix, { values: classes, classSizes }: Targets): Float64Array {
  const { values, indices, offsets } = columns;
  const observed = new Float64Array(classSizes.length);
  return new Float64Array(columns.rows).map((_, j) => {
    let total = 0;
    observed.fill(0);
    for (let index = offsets[j]; index < offsets[j + 1]; index++) {
      if (values[index] < 0) {
        const location = { parameter: "points", row: indices[index], column: j };
        throw createValueError(location, 'at least 0 for "chiSquare"', values[index], "number");
      }
      observed[classes[indices[index]]] += values[index];
      total += values[index];
    }
    if (total === 0) return 0;
    return observed.reduce((sum, value, code) => {
      const expected = (total * classSizes[code]) / classes.length;
      return sum + ((value - expected) * (value - expected)) / expected;
    }, 0);
  });
}
