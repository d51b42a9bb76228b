export type { CrossValidateOptions, CrossValidationOptions, InputOf } from "./model-selection/context";
export { crossPredict, crossValidate } from "./model-selection/cross-validate";
export { type Fold, type FoldOptions, groupedFolds, kFolds, stratifiedFolds } from "./model-selection/folds";
export type { FoldScores, ScoreOption } from "./model-selection/score-option";
export {
  type Candidate,
  type Curve,
  type Selection,
  type SelectKOptions,
  selectK,
  selectKAsync,
} from "./model-selection/select-k";
