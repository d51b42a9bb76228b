import * as Plot from "@observablehq/plot";
import { classColor } from "./colors";
import { abbreviateLabels, CHARACTER_WIDTH } from "./labels";

const LINE_HEIGHT = 18;
const SWATCH_WIDTH = 14;
const ENTRY_GAP = 10;
const MAX_ENTRY_COUNT = 30;

/** One entry of a legend. */
export interface LegendEntry {
  readonly label: unknown;
  /** The color of its swatch. A title has none. */
  readonly color?: string;
}

/** A legend, as marks that occupy a top margin of `height` pixels. */
export interface Legend {
  readonly marks: Plot.Markish[];
  readonly height: number;
}

/** Pairs each label with the class color of its index. */
export function createClassEntries(labels: readonly unknown[]): LegendEntry[] {
  return labels.map((label, index) => ({ label, color: classColor(index) }));
}

/** Lays out `entries` in lines of at most `maxWidth` pixels. */
export function createLegend(entries: readonly LegendEntry[], maxWidth: number): Legend {
  const visibleEntries = entries.slice(0, MAX_ENTRY_COUNT);
  if (entries.length > MAX_ENTRY_COUNT) visibleEntries.push({ label: `${entries.length - MAX_ENTRY_COUNT} more` });
  const labels = abbreviateLabels(
    visibleEntries.map(({ label }) => label),
    Math.floor((maxWidth - SWATCH_WIDTH) / CHARACTER_WIDTH),
  );
  let [nextLeft, line] = [0, 0];
  const positions = labels.map((label, index) => {
    const textOffset = visibleEntries[index].color ? SWATCH_WIDTH : 0;
    const width = textOffset + CHARACTER_WIDTH * label.length;
    if (nextLeft > 0 && nextLeft + width > maxWidth) [nextLeft, line] = [0, line + 1];
    const left = nextLeft;
    nextLeft += width + ENTRY_GAP;
    return { left, textOffset, line };
  });
  const height = labels.length === 0 ? 8 : (line + 1) * LINE_HEIGHT + 10;
  const marks = positions.map(({ left, textOffset, line }, index) => {
    const { color } = visibleEntries[index];
    const anchor = {
      frameAnchor: "top-left",
      dy: line * LINE_HEIGHT + 11 - height,
      ariaDescription: "legend",
    } as const;
    return [
      color ? Plot.dot([0], { ...anchor, dx: left + 5, r: 4.5, fill: color }) : null,
      Plot.text([labels[index]], { ...anchor, dx: left + textOffset, lineAnchor: "middle" }),
    ];
  });
  return { marks, height };
}
