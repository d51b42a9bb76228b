import type { BaseEstimator, EstimatorClass } from "@knnkit/core/internal";
import {
  BagOfWords,
  KnnImputer,
  MinMaxScaler,
  Normalizer,
  OneHotEncoder,
  Pca,
  RankScaler,
  RobustScaler,
  SelectBest,
  SelectByL1,
  SimpleImputer,
  StandardScaler,
  TableEncoder,
  TargetEncoder,
  TfIdf,
} from "@knnkit/preprocess";
import { KernelDensity } from "../density/kernel-density";
import { LocalOutlierFactor } from "../density/local-outlier-factor";
import { BlendedClassifier, BlendedRegressor } from "../local/blend";
import { LocalLinearClassifier, LocalLinearRegressor } from "../local/local-linear";
import { ColumnWeights } from "../metric-learning/column-weights";
import { Nca } from "../metric-learning/nca";
import { KnnClassifier, RadiusClassifier } from "../voting/classifier";
import { NearestCentroid } from "../voting/nearest-centroid";
import { KnnRegressor, RadiusRegressor } from "../voting/regressor";

/** Every class of model and of transformer. */
export const STEP_CLASSES: readonly EstimatorClass<BaseEstimator<object, unknown>>[] = [
  KnnClassifier,
  KnnRegressor,
  RadiusClassifier,
  RadiusRegressor,
  LocalLinearClassifier,
  LocalLinearRegressor,
  BlendedClassifier,
  BlendedRegressor,
  NearestCentroid,
  LocalOutlierFactor,
  KernelDensity,
  Nca,
  ColumnWeights,
  StandardScaler,
  MinMaxScaler,
  RobustScaler,
  RankScaler,
  Normalizer,
  Pca,
  SelectBest,
  SelectByL1,
  SimpleImputer,
  KnnImputer,
  OneHotEncoder,
  TableEncoder,
  TargetEncoder,
  BagOfWords,
  TfIdf,
];
