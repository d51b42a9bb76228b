export type { FitOptions, Label, PredictOptions, TargetInput, Task } from "@knnkit/core";
export { decisionGrid, type Grid, type GridOptions } from "./decision-grid";
export { KernelDensity, type KernelDensityOptions } from "./density/kernel-density";
export type { KernelName } from "./density/kernels";
export { LocalOutlierFactor, type LocalOutlierFactorOptions } from "./density/local-outlier-factor";
export {
  type ContrastOptions,
  cubeEdge,
  type DimensionOptions,
  type DominanceOptions,
  type DominantColumn,
  distanceContrast,
  dominantColumns,
  intrinsicDimension,
} from "./diagnostics";
export { loadModel, loadWithNotes } from "./load";
export {
  type AsyncBlendFitOptions,
  BlendedClassifier,
  BlendedRegressor,
  type BlendFitOptions,
  type BlendOptions,
} from "./local/blend";
export { LocalLinearClassifier, type LocalLinearOptions, LocalLinearRegressor } from "./local/local-linear";
export type { BlendComponent } from "./local/local-model";
export { ColumnWeights, type ColumnWeightsOptions } from "./metric-learning/column-weights";
export { Nca, type NcaOptions } from "./metric-learning/nca";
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
export { type TimeSeriesFoldOptions, timeSeriesFolds } from "./model-selection/time-series-folds";
export type { IndexOption } from "./neighbors/index-option";
export type { Rows } from "./neighbors/rows";
export type { AsyncPredictOptions } from "./neighbors/search-driver";
export { Pipeline, type PipelineInput, type PredictionsOf, pipeline } from "./pipeline/pipeline";
export type { LoadedModel, Step } from "./pipeline/steps";
export {
  averagePrecision,
  type BinaryScoreOptions,
  brierScore,
  type RocCurve,
  rocAuc,
  rocCurve,
} from "./scoring/probability-scores";
export {
  type AverageOptions,
  accuracy,
  balancedAccuracy,
  type ClassScore,
  type Confusion,
  classScores,
  confusionMatrix,
  f1,
  logLoss,
  meanAbsoluteError,
  type Numbers,
  precision,
  recall,
  rootMeanSquaredError,
  rSquared,
  type ScoreOptions,
} from "./scoring/scores";
export type { Estimates } from "./targets";
export type { Priors } from "./voting/centroid-discriminant";
export {
  type ClassifierNeighbor,
  KnnClassifier,
  type KnnClassifierOptions,
  RadiusClassifier,
  type RadiusClassifierOptions,
} from "./voting/classifier";
export type { VotingNeighbor } from "./voting/explain";
export type { LabelRows, MultiOutputClassifier, MultiOutputMembers } from "./voting/multi-output";
export { NearestCentroid, type NearestCentroidOptions } from "./voting/nearest-centroid";
export type { KnnOptions, RadiusOptions, TieBreak } from "./voting/options";
export { KnnRegressor, RadiusRegressor, type RadiusRegressorOptions, type RegressorNeighbor } from "./voting/regressor";
export { type FoundNeighbors, type VoteOptions, vote, voteShares } from "./voting/vote";
export type { WeightOptions, Weights } from "./voting/weights";
