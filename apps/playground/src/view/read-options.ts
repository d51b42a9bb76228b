// The controls that set the options of the file reader. Each control's id is the name of its option.
import type { TableFileOptions } from "@knnkit/datasets";
import type { TableFile } from "../data/file-source";
import { getElement, getSelect, setText } from "./dom";

function listControls(): HTMLSelectElement[] {
  return Array.from(getElement("read-options").querySelectorAll("select"));
}

/** Returns the options whose controls are not at their default. */
export function readFileOptions(): TableFileOptions {
  const entries = listControls()
    .filter(({ value }) => value !== "")
    .map(({ id, value }) => [id, id === "header" ? value === "true" : value]);
  return Object.fromEntries(entries);
}

/** Shows the options with which `tableFile` is read. Without a file, it hides the controls. */
export function renderFileOptions(tableFile: TableFile | undefined, options: TableFileOptions = {}): void {
  const details = getElement<HTMLDetailsElement>("read-options");
  details.hidden = !tableFile;
  if (!tableFile) return;
  const { file, sheetNames } = tableFile;
  setText("read-options-title", `Options of ${file.name}`);
  getSelect("sheet").replaceChildren(...sheetNames.map((name, index) => new Option(name, index === 0 ? "" : name)));
  getElement("sheet-field").hidden = sheetNames.length < 2;
  details.open ||= sheetNames.length > 1;
  for (const control of listControls()) control.value = String(options[control.id as keyof TableFileOptions] ?? "");
}
