// Stores the settings in the query string, so that a link or the Back button restores the view.
import { checkChoice, checkInteger } from "@knnkit/core";
import { findColumn } from "@knnkit/datasets";
import { BUILT_IN_SOURCES } from "./data/built-in-sources";
import { inferColumnTask } from "./data/source";
import type { DataController, DatasetView } from "./data-controller";
import { getElement, getSelect, showError } from "./view/dom";

const MODEL_MENU_IDS = ["metric", "weights", "index"];
const COLUMN_KEYS = ["x", "y", "target"] as const;
const ERROR_SUBJECT = "Invalid link";

/** Writes the settings to the URL. Neither the name nor the columns of a user's file are written. */
export function writeUrlSettings({ name, source, selection, fileInput }: DatasetView): void {
  const dataEntries = [
    ["dataset", name],
    ...COLUMN_KEYS.map((key) => [key, source.columns[selection[key]].name]),
    ["task", selection.task],
  ];
  const modelEntries = ["k", ...MODEL_MENU_IDS].map((id) => [id, getElement<HTMLInputElement>(id).value]);
  history.replaceState(null, "", `?${new URLSearchParams([...(fileInput ? [] : dataEntries), ...modelEntries])}`);
}

function applyModelSettings(parameters: URLSearchParams): void {
  const slider = getElement<HTMLInputElement>("k");
  slider.valueAsNumber = checkInteger("k", Number(parameters.get("k") ?? slider.value), 1, Number(slider.max));
  for (const menu of MODEL_MENU_IDS.map(getSelect)) {
    const choices = Array.from(menu.options, ({ value }) => value);
    menu.value = checkChoice(menu.id, parameters.get(menu.id) ?? menu.value, choices);
  }
}

/** Applies the settings in the URL. An invalid one is reported, and leaves the default in place. */
export function applyUrlSettings(dataController: DataController): void {
  const parameters = new URLSearchParams(location.search);
  const names = [...BUILT_IN_SOURCES.keys()];
  let name = names[0];
  try {
    name = checkChoice("dataset", parameters.get("dataset") ?? name, names);
    applyModelSettings(parameters);
  } catch (error) {
    dataController.selectDataset(name);
    showError("column-error", ERROR_SUBJECT, error);
    return;
  }
  dataController.selectDataset(name);
  dataController.selectColumns((source, defaults) => {
    const [x, y, target] = COLUMN_KEYS.map((key) => findColumn(source.table, parameters.get(key) ?? defaults[key]));
    const task = parameters.get("task") ?? inferColumnTask(source, target);
    return { x, y, target, task: checkChoice("task", task, ["classification", "regression"]) };
  }, ERROR_SUBJECT);
}
