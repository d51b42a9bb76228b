import type { Label, Task } from "@knnkit/core";
import { takeItems } from "../arrays";
import type { FeatureRow } from "./features";
import type { FeatureType } from "./schema";

/** Parsed rows with their targets. */
export interface TrainingSet {
  readonly task: Task;
  readonly featureTypes: readonly FeatureType[];
  readonly rows: readonly FeatureRow[];
  readonly targets: readonly Label[];
  /** The group of each row. The rows of one group are held out together. */
  readonly groups?: readonly Label[];
  /** The time of each row. Rows are then held out forward in time. */
  readonly times?: readonly number[];
}

/** Returns the rows at `indices`. */
export function takeSubset(trainingSet: TrainingSet, indices: ArrayLike<number>): TrainingSet {
  const { rows, targets, groups, times } = trainingSet;
  return {
    ...trainingSet,
    rows: takeItems(rows, indices),
    targets: takeItems(targets, indices),
    groups: groups && takeItems(groups, indices),
    times: times && takeItems(times, indices),
  };
}
