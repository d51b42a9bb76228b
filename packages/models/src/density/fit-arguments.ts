import type { FitOptions } from "@knnkit/core";

/**
 * The options among the arguments that follow `points` in an unsupervised `fit`. A caller passes them second. A pipeline
 * passes its targets second, which are ignored, and the options third.
 */
export function readUnsupervisedOptions([second, third]: readonly unknown[]): FitOptions {
  const areTargets = typeof second === "object" && second !== null && ("length" in second || "data" in second);
  return (areTargets || second === undefined ? (third ?? {}) : second) as FitOptions;
}
