import type { Calibration } from "@knnkit/models/internal";
import type { ModelDescription, TrainingRecord } from "./evaluation/summary";
import type { IntervalModel } from "./prediction/intervals";
import type { TablePredictor } from "./prediction/table-predictor";
import type { SourcePositions } from "./schema/prepare-dataset";
import type { TableSchema } from "./schema/schema";

/** The fitted state of a table model. A model that was saved in format 1 has none of the optional fields. */
export interface TableModelState {
  readonly schema: TableSchema;
  readonly predictor: TablePredictor;
  /** The position of each training row in the training input. */
  readonly source: SourcePositions;
  /** A row whose nearest neighbor is farther than this gets a warning. */
  readonly outOfDistributionThreshold: number;
  /** The hashes of the training rows, ascending. */
  readonly rowHashes?: Float64Array;
  /** The map from votes to probabilities. Without it, they are equal. */
  readonly calibration?: Calibration;
  /** The prediction intervals of a regression. */
  readonly intervalModel?: IntervalModel;
  readonly training?: TrainingRecord;
}

/** Returns what is known of every model. */
export function describeModel({ schema, predictor }: TableModelState): ModelDescription {
  const { task, name: target } = schema.target;
  return { task, target, rows: predictor.targets.length, ...predictor.description };
}
