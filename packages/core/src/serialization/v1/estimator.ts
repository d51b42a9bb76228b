// Frozen: migrates an estimator's options from format 1. Each class migrates its own state.
import type { SavedOptions } from "../../estimator/saved-options";

/** An estimator in format 1. */
export interface EstimatorV1 {
  readonly options: object;
  /** Present if the metric was given as a function: the specification of a built-in one, or "caller". */
  readonly metric?: object | "caller";
  readonly functions: readonly string[];
  readonly state: unknown;
}

/** An estimator inside another in format 1, under the name of its class. */
export interface NestedEstimatorV1 {
  readonly kind: string;
  readonly content: object;
}

/** The options of a format 1 estimator, in format 2. */
export function migrateOptionsV1({ options, metric, functions }: EstimatorV1): SavedOptions {
  if (metric === "caller") return { options, builtIns: {}, functions: ["metric", ...functions] };
  return { options, builtIns: metric === undefined ? {} : { metric }, functions };
}
