import { classColor } from "@knnkit/plot";
import { interpolateViridis } from "d3-scale-chromatic";
import type { Scene } from "../data/scene";

const RAMP_COLOR_COUNT = 128;

/** The colors of a scene's targets. */
export interface Palette {
  /** CSS colors: one for each class, or a ramp along the target axis. */
  readonly colors: readonly string[];
  /** Returns the index in `colors` of a target or a prediction. */
  getColorIndex(target: number): number;
}

/** Creates the palette of a scene. */
export function createPalette({ task, classNames, targetAxis }: Scene): Palette {
  if (task === "classification")
    return { colors: classNames.map((_, index) => classColor(index)), getColorIndex: (classIndex) => classIndex };
  const maxIndex = RAMP_COLOR_COUNT - 1;
  return {
    colors: Array.from({ length: RAMP_COLOR_COUNT }, (_, index) => interpolateViridis(index / maxIndex)),
    getColorIndex: (value) =>
      Math.min(maxIndex, Math.max(0, Math.round((maxIndex * (targetAxis.toCoordinate(value) + 1)) / 2))),
  };
}
