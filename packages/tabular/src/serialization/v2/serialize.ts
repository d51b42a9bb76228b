// Converts a live table model to the data of format 2, field by field.

import type { TrainingRecord } from "../../evaluation/summary";
import type { TableModelState } from "../../model-state";
import type { ColumnPlan } from "../../schema/infer-column";
import type { FeatureSchema } from "../../schema/schema";
import { serializePredictor } from "./predictor";
import type { SavedColumnPlan, SavedFeature, SavedTableModel, SavedTraining } from "./schema";

function serializeFeature(feature: FeatureSchema): SavedFeature {
  const { name, type, source } = feature;
  return type === "category"
    ? { name, type, source, categories: feature.categories }
    : { name, type, source, min: feature.range[0], max: feature.range[1] };
}

function serializeColumnPlan(plan: ColumnPlan): SavedColumnPlan {
  const { name, type } = plan;
  if (type === "excluded") return { name, type, reason: plan.reason };
  return {
    name,
    type,
    missingCount: plan.missingCount,
    categoryCount: type === "category" ? plan.categoryCount : undefined,
  };
}

function serializeTraining(training: TrainingRecord): SavedTraining {
  const { score, scoreStandardDeviation, baselineScore, scoring, scale, impute, columnWeights } = training;
  const { logLoss, auc, meanAbsoluteError, interval } = training.secondaryScores;
  const { method, reason, column } = training.validationPlan;
  return {
    ...{
      logLoss,
      auc,
      meanAbsoluteError,
      scoredRowCount: training.scoredRowCount,
      validation: { method, reason, column },
    },
    interval: interval && { level: interval.level, coverage: interval.coverage, meanWidth: interval.meanWidth },
    ...{ score, scoreStandardDeviation, baselineScore, scoring, scale, impute, columnWeights },
    classes: training.classRecalls?.map(({ label, recall, rows }) => ({ label, recall, rowCount: rows })),
    columns: training.columnPlans.map(serializeColumnPlan),
    importances: training.importances && Float64Array.from(training.importances),
    diagnostics: training.findings,
  };
}

/** Returns the data of a model. */
export function serializeTableModel({
  schema,
  predictor,
  source,
  outOfDistributionThreshold,
  rowHashes,
  calibration,
  intervalModel: intervals,
  training,
}: TableModelState): SavedTableModel {
  const { name, task, valueType, hasNaClass } = schema.target;
  return {
    columnNames: schema.columnNames,
    target: { name, task, valueType, hasNaClass: hasNaClass || undefined },
    conventions: schema.conventions,
    features: schema.features.map(serializeFeature),
    ...serializePredictor(predictor),
    positionUnit: source.positionUnit,
    positions: source.lines,
    outOfDistributionThreshold,
    rowHashes,
    calibration: calibration && { floor: calibration.floor, exponent: calibration.exponent },
    intervals: intervals && {
      constant: intervals.constant,
      spreadFactor: intervals.spreadFactor,
      distanceFactor: intervals.distanceFactor,
      ratios: intervals.ratios,
    },
    training: training && serializeTraining(training),
  };
}
