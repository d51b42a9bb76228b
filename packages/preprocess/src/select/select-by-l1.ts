import {
  checkChoice,
  checkNumber,
  type Points,
  type SparsePoints,
  type TargetInput,
  type Task,
  toSparse,
  transposeSparse,
} from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import { checkNonEmpty, TASKS } from "../base-transformer";
import { checkClassCount, readTargets, resolveTask } from "../targets";
import { fitLasso, fitLogistic } from "./lasso";
import { type Selection, Selector } from "./selector";

/** The options of `SelectByL1`. */
export interface SelectByL1Options {
  /** The weight of the L1 norm against the mean loss. A higher value selects fewer columns. Default: 0.01. */
  readonly penalty?: number;
  /**
   * Classification fits logistic regression, each class against the rest, and regression the lasso. Default: "auto", the
   * task of a pipeline's model, or else classification.
   */
  readonly task?: Task | "auto";
}

/**
 * Selects the columns that a linear model with an L1 penalty uses. A column's score is the absolute sum of its
 * coefficients. Coefficients are in the columns' own units, as in scikit-learn.
 */
export class SelectByL1 extends Selector<Required<SelectByL1Options>> {
  /** The name under which the class is saved. */
  static override readonly kind = "SelectByL1";

  constructor(options: SelectByL1Options = {}) {
    super(options, { penalty: 0.01, task: "auto" });
    checkNumber("penalty", this.options.penalty, Number.MIN_VALUE);
    checkChoice("task", this.options.task, [...TASKS, "auto"]);
  }

  protected fitState(
    points: Points | SparsePoints,
    labels: TargetInput | undefined,
    fitTask: Task | undefined,
  ): Selection {
    const task = resolveTask(this.options.task, fitTask);
    const { penalty } = this.options;
    const columns = transposeSparse(checkNonEmpty(toSparse(points)));
    const { values, classSizes } = checkClassCount(readTargets(labels, columns.cols, task));
    // Of two classes, one's model is the other's negated.
    const classes = classSizes.length === 2 ? [0] : [...classSizes.keys()];
    const models =
      task === "regression"
        ? [fitLasso(columns, values, penalty)]
        : classes.map((code) =>
            fitLogistic(
              columns,
              values.map((value) => Number(value === code)),
              penalty,
            ),
          );
    const scores = models[0].map((_, j) => models.reduce((sum, model) => sum + Math.abs(model[j]), 0));
    const selectedColumns = Uint32Array.from(scores.keys()).filter((j) => scores[j] > 0);
    if (selectedColumns.length === 0)
      throw createValueError("penalty", "low enough to select a column", penalty, "number");
    return { scores, selectedColumns };
  }
}
