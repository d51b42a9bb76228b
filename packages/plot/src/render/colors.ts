import { checkInteger } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";

const PALETTE = "#4269d0 #ef8a17 #2fa37c #e0475b #a463f2 #23b5d3 #e377c2 #9c6b4e #b5b823 #6b7280".split(" ");
const GOLDEN_ANGLE_DEGREES = 137.5;

/** The color of text and outlines. */
export const TEXT_COLOR = "#1c2333";
/** The color of background marks and reference lines. */
export const MUTED_COLOR = "#9aa3b5";

/** Returns the CSS color in which every plot draws the class at the zero-based `classIndex`. */
export function classColor(classIndex: number, ...extraArguments: never[]): string {
  checkNoOptions("classColor", extraArguments);
  const hue = Math.round(checkInteger("classIndex", classIndex, 0) * GOLDEN_ANGLE_DEGREES) % 360;
  return PALETTE[classIndex] ?? `hsl(${hue}, 55%, ${classIndex % 2 ? 40 : 60}%)`;
}
