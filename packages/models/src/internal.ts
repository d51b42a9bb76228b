// What the other knnkit packages build on. It is not public API, and may change in any release.
export { inferTask, MAX_INTEGER_CLASS_COUNT } from "./infer-task";
export {
  type Calibration,
  calibrateVotes,
  fitCalibration,
  validateCalibration,
} from "./local/calibration";
export { findMaxColumns } from "./local/local-model";
export type { LocalOutputs } from "./local/predict";
export { createGroupedFolds } from "./model-selection/folds";
export type { NeighborLists } from "./neighbors/search-task";
export { searchWithTies } from "./neighbors/search-with-ties";
export {
  NeighborPredictor,
  type NeighborPredictorOptions,
  type PredictionRequest,
  type PredictionResult,
} from "./voting/neighbor-predictor";
