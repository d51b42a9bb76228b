import type { Task } from "@knnkit/core";
import { type ColumnSelection, findTargetProblem, inferColumnTask, type Source } from "../data/source";
import { getSelect } from "./dom";

/** Creates an option. One that has a `problem` is disabled, and states it. */
function createOption(text: string, value: string | number, problem: string | undefined): HTMLOptionElement {
  const option = new Option(problem ? `${text} (${problem})` : text, String(value));
  option.disabled = problem !== undefined;
  return option;
}

/** Fills the column and task menus for `source`, and selects `selection` in them. */
export function renderColumnMenus({ columns }: Source, selection: ColumnSelection): void {
  for (const id of ["x", "y"]) {
    const options = columns.map(({ name, isNumeric }, index) =>
      createOption(name, index, isNumeric ? undefined : "not numeric"),
    );
    getSelect(id).replaceChildren(...options);
  }
  const targetOptions = columns.map((column, index) =>
    createOption(column.name, index, findTargetProblem(column, column.isNumeric ? "regression" : "classification")),
  );
  getSelect("target").replaceChildren(...targetOptions);
  getSelect("task").replaceChildren(
    createOption("Classification", "classification", findTargetProblem(columns[selection.target], "classification")),
    createOption("Regression", "regression", findTargetProblem(columns[selection.target], "regression")),
  );
  for (const [id, value] of Object.entries(selection)) getSelect(id).value = String(value);
}

/** Reads the menus. If the target differs from that of `previous`, the task is inferred for it. */
export function readColumnMenus(source: Source, previous: ColumnSelection): ColumnSelection {
  const [x, y, target] = ["x", "y", "target"].map((id) => Number(getSelect(id).value));
  const task = target === previous.target ? (getSelect("task").value as Task) : inferColumnTask(source, target);
  return { x, y, target, task };
}
