// The points that one selection of columns gives, with the user's edits.
import type { Task } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { parseNumberColumn, textColumn } from "@knnkit/datasets";
import { Axis, type Point2d } from "./axis";
import { EditHistory } from "./edit-history";
import { MAX_POINT_COUNT, MIN_ROWS_PER_CLASS, sampleRows } from "./sampling";
import { type ColumnSelection, findTargetProblem, type Source } from "./source";

/** The training data of the model. */
export interface PointSet {
  readonly points: readonly Point2d[];
  /** Each point's index in `classNames`, or its target value in a regression. */
  readonly targets: readonly number[];
}

/** Everything that the plot shows of a source. */
export interface Scene {
  readonly task: Task;
  readonly xAxis: Axis;
  readonly yAxis: Axis;
  /** The range of `targets`, which a regression maps to colors. */
  readonly targetAxis: Axis;
  /** The classes in display order. A regression has none. */
  readonly classNames: readonly string[];
  readonly history: EditHistory<PointSet>;
  /** Sentences on the rows that are not plotted. */
  readonly notes: readonly string[];
}

const sceneCaches = new WeakMap<Source, Map<string, Scene>>();

/** Sorts numbers by value, and other names alphabetically with their embedded numbers by value. */
function sortClassNames(names: readonly string[]): string[] {
  if (names.every((name) => Number.isFinite(Number(name)))) return names.toSorted((a, b) => Number(a) - Number(b));
  return names.toSorted(new Intl.Collator("en", { numeric: true }).compare);
}

function listNotes(task: Task, rowCount: number, completeRowCount: number): string[] {
  const [skipped, sampled, complete] = [rowCount - completeRowCount, MAX_POINT_COUNT, completeRowCount].map((count) =>
    count.toLocaleString("en-US"),
  );
  const guarantee = task === "regression" ? "" : `, with all or at least ${MIN_ROWS_PER_CLASS} rows of each class`;
  return [
    ...(completeRowCount < rowCount ? [`Rows skipped for a missing value: ${skipped}.`] : []),
    ...(completeRowCount > MAX_POINT_COUNT ? [`A sample of ${sampled} of ${complete} rows${guarantee}.`] : []),
  ];
}

function createScene({ table, columns }: Source, { x, y, target, task }: ColumnSelection): Scene {
  const targetName = columns[target].name;
  const problem = findTargetProblem(columns[target], task);
  if (problem)
    throw createRangeError("invalid-target", `"${targetName}" cannot be a ${task} target: ${problem}`, {
      column: targetName,
    });
  const [xs, ys] = [parseNumberColumn(table, x), parseNumberColumn(table, y)];
  const labels = task === "regression" ? parseNumberColumn(table, target) : textColumn(table, target);
  const completeRows = [...xs.keys()].filter((row) =>
    [xs[row], ys[row], labels[row]].every((value) => value !== null && !Number.isNaN(value)),
  );
  if (completeRows.length === 0) throw createRangeError("empty-input", "no row has a value in all three columns");

  const rows = sampleRows(completeRows, (row) => task === "classification" && labels[row]);
  const rowLabels = rows.map((row) => labels[row]);
  const classNames = task === "regression" ? [] : sortClassNames([...new Set(rowLabels as string[])]);
  const targets = rowLabels.map((label) => (typeof label === "number" ? label : classNames.indexOf(label as string)));
  const createAxis = (index: number, values: Float64Array): Axis =>
    new Axis(
      columns[index].name,
      rows.map((row) => values[row]),
    );
  const [xAxis, yAxis] = [createAxis(x, xs), createAxis(y, ys)];
  const points = rows.map((row): Point2d => [xAxis.toCoordinate(xs[row]), yAxis.toCoordinate(ys[row])]);
  return {
    task,
    xAxis,
    yAxis,
    targetAxis: new Axis(targetName, targets),
    classNames,
    history: new EditHistory<PointSet>({ points, targets }),
    notes: listNotes(task, xs.length, completeRows.length),
  };
}

/** Returns the scene of a selection. It is created once, so its edits and undo stack survive a change of selection. */
export function getScene(source: Source, selection: ColumnSelection): Scene {
  const cache = sceneCaches.get(source) ?? new Map<string, Scene>();
  const key = [selection.x, selection.y, selection.target, selection.task].join();
  const scene = cache.get(key) ?? createScene(source, selection);
  sceneCaches.set(source, cache.set(key, scene));
  return scene;
}
