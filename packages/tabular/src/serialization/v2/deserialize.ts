// Validates the untrusted data of format 2, and converts it to a live table model.
import { checkBoolean, checkChoice, checkInteger, checkNumber } from "@knnkit/core";
import {
  assertValidField,
  getTypedArrayName,
  isLabel,
  validateFloat64Array,
  validateUniqueStrings,
} from "@knnkit/core/internal";
import { validateCalibration } from "@knnkit/models/internal";
import { createDiagnostic, type Finding, isDiagnosticCode } from "../../diagnostics/diagnostic";
import type { SecondaryScores } from "../../evaluation/scores";
import type { TrainingRecord } from "../../evaluation/summary";
import type { TableModelState } from "../../model-state";
import { OPTION_CHOICES } from "../../options";
import type { IntervalModel } from "../../prediction/intervals";
import { EXCLUSION_DESCRIPTIONS } from "../../schema/format-plan";
import type { ColumnPlan, ExclusionReason } from "../../schema/infer-column";
import { FEATURE_TYPES, type FeatureSchema, type TableSchema } from "../../schema/schema";
import { VALIDATION_REASONS, type ValidationPlan } from "../../validation/validation-plan";
import { deserializeConventions, deserializeSource } from "./deserialize-cells";
import { deserializePredictor } from "./predictor";
import type { SavedColumnPlan, SavedFeature, SavedIntervals, SavedTableModel, SavedTraining } from "./schema";

function deserializeFeature(feature: SavedFeature): FeatureSchema {
  const { name, type } = feature;
  checkChoice("features.type", type, FEATURE_TYPES);
  assertValidField(typeof name === "string", "features.name");
  const source = deserializeSource(feature);
  if (type === "category")
    return { name, type, source, categories: validateUniqueStrings("features.categories", feature.categories) };
  const min = checkNumber("features.min", feature.min, -Number.MAX_VALUE);
  return { name, type, source, range: [min, checkNumber("features.max", feature.max, min)] };
}

function deserializeSchema({ columnNames, target, features, conventions }: SavedTableModel): TableSchema {
  assertValidField(Array.isArray(columnNames) && columnNames.every((name) => typeof name === "string"), "columnNames");
  const names = new Set(columnNames);
  assertValidField(names.has(target.name), "target.name");
  assertValidField(
    features.length > 0 && features.every(({ name, source }) => names.has(source?.column ?? name)),
    "features",
  );
  const task = checkChoice("target.task", target.task, OPTION_CHOICES.task);
  const valueType = checkChoice(
    "target.valueType",
    target.valueType,
    task === "regression" ? ["number"] : ["string", "number", "boolean"],
  );
  return {
    target: {
      name: target.name,
      task,
      valueType,
      hasNaClass: checkBoolean("target.hasNaClass", target.hasNaClass ?? false),
    },
    conventions: deserializeConventions(conventions),
    columnNames,
    features: features.map(deserializeFeature),
  };
}

function deserializeColumnPlan(saved: SavedColumnPlan): ColumnPlan {
  const { name } = saved;
  assertValidField(typeof name === "string", "training.columns.name");
  const type = checkChoice("training.columns.type", saved.type, [...FEATURE_TYPES, "excluded"]);
  const reasons = Object.keys(EXCLUSION_DESCRIPTIONS) as ExclusionReason[];
  if (type === "excluded") return { name, type, reason: checkChoice("training.columns.reason", saved.reason, reasons) };
  const missingCount = checkInteger("training.columns.missingCount", saved.missingCount, 0);
  if (type !== "category") return { name, type, missingCount };
  return {
    name,
    type,
    missingCount,
    categoryCount: checkInteger("training.columns.categoryCount", saved.categoryCount, 1),
  };
}

function deserializeValidationPlan({ method, reason, column }: SavedTraining["validation"]): ValidationPlan {
  assertValidField(column === undefined || typeof column === "string", "training.validation.column");
  return {
    method: checkChoice("training.validation.method", method, OPTION_CHOICES.validation),
    reason: checkChoice("training.validation.reason", reason, VALIDATION_REASONS),
    ...(column !== undefined && { column }),
  };
}

/** Copies those of the fields `names` that `saved` has, which must be numbers. */
function pickNumbers<Name extends string>(saved: Partial<Record<Name, unknown>>, names: Name[]): Record<Name, number> {
  const entries = names.filter((name) => saved[name] !== undefined).map((name) => [name, saved[name]]);
  assertValidField(
    entries.every(([, value]) => typeof value === "number"),
    "a score",
  );
  return Object.fromEntries(entries);
}

function deserializeSecondaryScores(saved: SavedTraining): SecondaryScores {
  return {
    ...pickNumbers(saved, ["logLoss", "auc", "meanAbsoluteError"]),
    ...(saved.interval && { interval: pickNumbers(saved.interval, ["level", "coverage", "meanWidth"]) }),
  };
}

function deserializeIntervals({ constant, spreadFactor, distanceFactor, ratios }: SavedIntervals): IntervalModel {
  return {
    constant: checkNumber("intervals.constant", constant, 0),
    spreadFactor: checkNumber("intervals.spreadFactor", spreadFactor, 0),
    distanceFactor: checkNumber("intervals.distanceFactor", distanceFactor, 0),
    ratios: validateFloat64Array("intervals.ratios", ratios, ratios.length, (ratio) => ratio >= 0),
  };
}

function deserializeTraining(saved: SavedTraining, featureCount: number): TrainingRecord {
  const { score, scoreStandardDeviation, baselineScore, classes, importances } = saved;
  assertValidField(
    [score, scoreStandardDeviation, baselineScore].every((value) => typeof value === "number"),
    "a score",
  );
  // A later release may add diagnostic codes without a new format version.
  const findings = saved.diagnostics.filter(({ code }) => isDiagnosticCode(code)) as Finding[];
  // Formatting throws if a field that it needs is absent.
  for (const finding of findings) createDiagnostic(finding);
  return {
    ...{ score, scoreStandardDeviation, baselineScore, findings },
    scoring: checkChoice("training.scoring", saved.scoring, OPTION_CHOICES.scoring),
    secondaryScores: deserializeSecondaryScores(saved),
    scoredRowCount: checkInteger("training.scoredRowCount", saved.scoredRowCount, 1),
    validationPlan: deserializeValidationPlan(saved.validation),
    scale: checkChoice("training.scale", saved.scale, OPTION_CHOICES.scale),
    impute: checkChoice("training.impute", saved.impute, OPTION_CHOICES.impute),
    columnWeights: checkBoolean("training.columnWeights", saved.columnWeights),
    classRecalls: classes?.map(({ label, recall, rowCount }) => {
      assertValidField(isLabel(label), "training.classes.label");
      return {
        label,
        recall: checkNumber("training.classes.recall", recall, 0, 1),
        rows: checkInteger("training.classes.rowCount", rowCount, 1),
      };
    }),
    columnPlans: saved.columns.map(deserializeColumnPlan),
    importances:
      importances && Array.from(validateFloat64Array("training.importances", importances, featureCount, () => true)),
  };
}

/** Creates a model from its data. */
export function deserializeTableModel(saved: SavedTableModel): TableModelState {
  const schema = deserializeSchema(saved);
  const predictor = deserializePredictor(saved, schema);
  const { positions } = saved;
  assertValidField(
    getTypedArrayName(positions) === "Uint32Array" && positions.length === predictor.targets.length,
    "positions",
  );
  return {
    schema,
    predictor,
    source: { positionUnit: checkChoice("positionUnit", saved.positionUnit, ["line", "row"]), lines: positions },
    outOfDistributionThreshold: checkNumber(
      "outOfDistributionThreshold",
      saved.outOfDistributionThreshold,
      0,
      Infinity,
    ),
    rowHashes: saved.rowHashes && validateFloat64Array("rowHashes", saved.rowHashes, positions.length),
    calibration: saved.calibration && validateCalibration(saved.calibration),
    intervalModel: saved.intervals && deserializeIntervals(saved.intervals),
    training: saved.training && deserializeTraining(saved.training, schema.features.length),
  };
}
