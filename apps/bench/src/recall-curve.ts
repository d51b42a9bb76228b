// Speed as a function of recall: interpolation between an implementation's trials, and a plot.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** The measurements at one setting. */
export interface Trial {
  /** The search budget, or the requested recall. */
  readonly setting: number;
  readonly recall: number;
  /** The time for all the queries. */
  readonly ms: number;
}

/** An implementation's trials, in ascending order of setting. */
export interface Curve {
  readonly label: string;
  readonly trials: readonly Trial[];
}

/**
 * Returns the time at which a curve first reaches `recall`. Time is close to a power of the miss rate, 1 - recall, so
 * both are interpolated logarithmically. Next to a recall of 1, which has no such logarithm, recall is linear.
 */
export function interpolateTime(trials: readonly Trial[], recall: number): number | undefined {
  const index = trials.findIndex((trial) => trial.recall >= recall);
  if (index < 1) return trials[index]?.ms;
  const [below, above] = [trials[index - 1], trials[index]];
  const [start, target, end] = [below.recall, recall, above.recall].map((value) =>
    above.recall === 1 ? value : Math.log(1 - value),
  );
  return below.ms * (above.ms / below.ms) ** ((target - start) / (end - start));
}

/** Returns an SVG plot of queries per second against recall. */
export function drawCurves(title: string, curves: readonly Curve[], queryCount: number): string {
  const points = curves.flatMap(({ label, trials }) =>
    trials
      .filter(({ recall }) => recall >= 0.6)
      .map(({ recall, ms }) => ({ label, recall, rate: (1000 * queryCount) / ms })),
  );
  const channels = { x: "recall", y: "rate" };
  const labels = curves.map(({ label }) => label);
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    width: 760,
    height: 440,
    marginTop: 50,
    marginLeft: 55,
    marginRight: 135,
    marginBottom: 40,
    style: { background: "white", color: "black", fontSize: "12px" },
    x: { label: "Recall", domain: [0.6, 1], grid: true },
    y: { label: "Queries per second", type: "log", grid: true },
    color: { domain: labels, scheme: "category10" },
    marks: [
      Plot.text([title], { frameAnchor: "top", dy: -28, fontWeight: "bold" }),
      Plot.line(points, { ...channels, stroke: "label" }),
      Plot.dot(points, { ...channels, fill: "label" }),
      // Plot's own legend is HTML, which an SVG file cannot hold.
      ...labels.map((label, i) =>
        Plot.text([label], { frameAnchor: "top-right", textAnchor: "start", dx: 14, dy: 18 * i, fill: () => label }),
      ),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML}\n`;
}
