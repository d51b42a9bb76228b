// Maps classes or numeric targets to colors, and to the legend that explains them.
import { checkChoice, checkInteger, checkVector, type Label, type Task } from "@knnkit/core";
import { compareLabels, encodeLabels } from "@knnkit/core/internal";
import * as Plot from "@observablehq/plot";
import { scaleLinear } from "d3-scale";
import { getTickSpecifier } from "./axes";
import { classColor } from "./colors";
import { createClassEntries, type LegendEntry } from "./legend";

const COLOR_TICK_COUNT = 4;

/** The colors of labeled rows. */
export interface ColorEncoding {
  /** The class index or the numeric target of each row. */
  readonly values: number[];
  /** The Plot scale from `values` to colors. */
  readonly scale: Plot.ScaleOptions;
  readonly legendEntries: LegendEntry[];
}

function encodeTargetColors(targets: ArrayLike<number>): ColorEncoding {
  checkVector("labels", targets);
  const values = Array.from(targets);
  const extent = [Math.min, Math.max].map((select) => values.reduce((result, value) => select(result, value)));
  const linearScale = scaleLinear(extent, [0, 1]).nice(COLOR_TICK_COUNT);
  const formatTick = linearScale.tickFormat(COLOR_TICK_COUNT, getTickSpecifier(extent));
  const scale = { type: "linear", scheme: "viridis", domain: linearScale.domain() } as const;
  const { apply } = Plot.scale({ color: scale });
  const legendEntries = linearScale
    .ticks(COLOR_TICK_COUNT)
    .map((tick) => ({ label: formatTick(tick), color: apply(tick) }));
  return { values, scale, legendEntries };
}

function encodeClassColors(labels: ArrayLike<Label>): ColorEncoding {
  // The order of a classifier's `classes`.
  const classes = encodeLabels(labels, "labels").labels.toSorted(compareLabels);
  const indexByLabel = new Map(classes.map((label, index) => [label, index]));
  return {
    values: Array.from(labels, (label) => indexByLabel.get(label) as number),
    scale: { type: "ordinal", domain: [...classes.keys()], range: classes.map((_, index) => classColor(index)) },
    legendEntries: createClassEntries(classes),
  };
}

/** Validates `labels`, one for each of `rowCount` rows, and assigns their colors. */
export function encodeColors(labels: ArrayLike<Label>, rowCount: number, task: Task = "classification"): ColorEncoding {
  checkInteger("labels.length", labels?.length, rowCount, rowCount, "the number of points");
  return checkChoice("task", task, ["classification", "regression"]) === "regression"
    ? encodeTargetColors(labels as ArrayLike<number>)
    : encodeClassColors(labels);
}
