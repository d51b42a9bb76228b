// The data controls. A change takes effect only once its scene exists, so the menus always describe the plot.
import { hasErrorCode } from "@knnkit/core/internal";
import type { TableFileOptions } from "@knnkit/datasets";
import { BUILT_IN_SOURCES } from "./data/built-in-sources";
import { TableFile } from "./data/file-source";
import { getScene, type Scene } from "./data/scene";
import { type ColumnSelection, type Source, selectDefaultColumns } from "./data/source";
import { readColumnMenus, renderColumnMenus } from "./view/column-menus";
import { clearError, getElement, getSelect, setText, showError } from "./view/dom";
import { readFileOptions, renderFileOptions } from "./view/read-options";

/** A file and the options with which it is read. */
interface FileInput {
  readonly tableFile: TableFile;
  readonly options: TableFileOptions;
}

/** A data set with its selected columns. */
export interface DatasetView {
  /** The text of its entry in the Data set menu. */
  readonly name: string;
  readonly source: Source;
  readonly selection: ColumnSelection;
  /** Absent for a built-in data set. */
  readonly fileInput?: FileInput;
}

/**
 * Selects the columns of `previousView` if `source` has the same ones, and otherwise the defaults. It skips columns that
 * do not parse, and returns the first such error too.
 */
function selectReadableColumns(
  source: Source,
  previousView: DatasetView | undefined,
): { selection: ColumnSelection; skippedError?: unknown } {
  const hasSameColumns = JSON.stringify(previousView?.source.columns) === JSON.stringify(source.columns);
  const excludedIndices: number[] = [];
  let skippedError: unknown;
  for (;;) {
    try {
      const previousSelection = hasSameColumns && !skippedError ? previousView?.selection : undefined;
      const selection = previousSelection ?? selectDefaultColumns(source, excludedIndices);
      getScene(source, selection);
      return { selection, skippedError };
    } catch (error) {
      skippedError ??= error;
      const index = hasErrorCode(error, "invalid-number") ? source.table.columns.indexOf(error.column as string) : -1;
      if (index < 0 || excludedIndices.includes(index)) throw skippedError;
      excludedIndices.push(index);
    }
  }
}

/** Keeps the data controls, their error messages and the plotted scene consistent. */
export class DataController {
  /** The latest view of each data set that has been shown. */
  private readonly viewByName = new Map<string, DatasetView>();
  private readonly nameByFile = new Map<TableFile, string>();
  private currentView!: DatasetView;
  /** The latest file that is loading or has failed. The file options apply to it until it loads or is dismissed. */
  private pendingInput: FileInput | undefined;

  constructor(private readonly onSceneChange: (scene: Scene, view: DatasetView) => void) {
    getSelect("dataset").append(...Array.from(BUILT_IN_SOURCES.keys(), (name) => new Option(name, name)));
    getSelect("dataset").addEventListener("change", () => this.selectDataset(getSelect("dataset").value));
    getElement("columns").addEventListener("change", () => this.selectColumns(readColumnMenus, "Selection reverted"));
    getElement("read-options").addEventListener("change", () => {
      const input = this.pendingInput ?? this.currentView.fileInput;
      if (input) this.loadFile({ tableFile: input.tableFile, options: readFileOptions() });
    });
    getElement("dismiss-file").addEventListener("click", () => this.clearPendingInput());
  }

  /** Shows the data set `name`, with the columns that were last selected for it. */
  selectDataset(name: string): void {
    let view = this.viewByName.get(name);
    if (!view) {
      const source = (BUILT_IN_SOURCES.get(name) as () => Source)();
      view = { name, source, selection: selectDefaultColumns(source) };
    }
    this.showView(view);
  }

  /** Shows the columns that `select` returns. If they cannot be plotted, the menus revert and an error is shown. */
  selectColumns(select: (source: Source, previous: ColumnSelection) => ColumnSelection, errorSubject: string): void {
    const { source, selection } = this.currentView;
    try {
      this.showView({ ...this.currentView, selection: select(source, selection) });
    } catch (error) {
      renderColumnMenus(source, selection);
      showError("column-error", errorSubject, error);
    }
  }

  /** Reads and shows a file that the user chose or dropped. */
  openFile(file: File): void {
    this.loadFile({ tableFile: new TableFile(file), options: {} });
  }

  private async loadFile(input: FileInput): Promise<void> {
    const { tableFile, options } = input;
    this.pendingInput = input;
    try {
      const source = await tableFile.readSource(options);
      if (this.pendingInput !== input) return;
      const previousView = this.viewByName.get(this.nameByFile.get(tableFile) ?? "");
      const { selection, skippedError } = selectReadableColumns(source, previousView);
      this.showView({ name: this.registerFile(tableFile), source, selection, fileInput: input });
      this.clearPendingInput();
      if (skippedError) showError("column-error", "Column skipped", skippedError);
    } catch (error) {
      if (this.pendingInput !== input) return;
      this.renderFileOptions();
      showError("file-error", tableFile.file.name, error);
    }
  }

  /** Returns the unique name of a file in the Data set menu, and adds the entry if it is new. */
  private registerFile(tableFile: TableFile): string {
    let name = this.nameByFile.get(tableFile);
    if (name !== undefined) return name;
    name = tableFile.file.name;
    for (let copy = 2; this.viewByName.has(name) || BUILT_IN_SOURCES.has(name); copy++)
      name = `${tableFile.file.name} (${copy})`;
    this.nameByFile.set(tableFile, name);
    getSelect("dataset").add(new Option(name, name));
    return name;
  }

  private clearPendingInput(): void {
    this.pendingInput = undefined;
    clearError("file-error");
    this.renderFileOptions();
  }

  private renderFileOptions(): void {
    const input = this.pendingInput ?? this.currentView.fileInput;
    renderFileOptions(input?.tableFile, input?.options);
  }

  private showView(view: DatasetView): void {
    const { name, source, selection } = view;
    const scene = getScene(source, selection);
    this.currentView = view;
    this.viewByName.set(name, view);
    getSelect("dataset").value = name;
    renderColumnMenus(source, selection);
    this.renderFileOptions();
    clearError("column-error");
    setText("data-notes", [...scene.notes, source.credit ?? ""].join(" ").trim());
    this.onSceneChange(scene, view);
  }
}
