// A blended model of parsed rows. Categories become codes, and missing numbers are imputed and marked by an indicator.
import { createMatrix, type Label, type Matrix, type OnProgress } from "@knnkit/core";
import type { NeighborIndex } from "@knnkit/indexes";
import { BlendedClassifier, BlendedRegressor } from "@knnkit/models";
import { type Calibration, calibrateVotes, findMaxColumns, type LocalOutputs } from "@knnkit/models/internal";
import { SimpleImputer } from "@knnkit/preprocess";
import { countValues } from "../arrays";
import type { ExecutionOptions, TuningOptions } from "../options";
import type { FeatureRow } from "../schema/features";
import type { TrainingSet } from "../schema/training-set";
import type { OutputRequest, PredictorDescription, PredictorOutputs, TablePredictor } from "./table-predictor";

/** For each feature, its categories in the order of their codes, or null if it is numeric. Null is the missing category. */
export type CategoryLists = readonly (readonly (string | null)[] | null)[];

/** The fitted parts of a `BlendPredictor`. */
export interface BlendParts {
  readonly categoryLists: CategoryLists;
  readonly imputer: SimpleImputer;
  readonly model: BlendedClassifier | BlendedRegressor;
  /** Whether each class's probability is divided by its frequency. */
  readonly isBalanced: boolean;
}

/** A feature with two categories is the number 0 or 1, and needs no encoding. */
const isMultivalued = (categories: readonly unknown[] | null): boolean => categories !== null && categories.length > 2;

function createRowCoder(categoryLists: CategoryLists): (rows: readonly FeatureRow[]) => Matrix {
  const codeMaps = categoryLists.map(
    (list) => list && new Map<unknown, number>(list.map((category, code) => [category, code])),
  );
  return (rows) => {
    const matrix = createMatrix(rows.length, codeMaps.length);
    codeMaps.forEach((codes, feature) => {
      const unseenCode = isMultivalued(categoryLists[feature]) ? -1 : 0.5;
      for (let row = 0; row < rows.length; row++) {
        const value = rows[row][feature];
        matrix.data[row * matrix.cols + feature] = codes
          ? (codes.get(value) ?? unseenCode)
          : ((value as number) ?? Number.NaN);
      }
    });
    return matrix;
  };
}

/** Predicts feature rows by a `BlendedClassifier` or a `BlendedRegressor`. */
export class BlendPredictor implements TablePredictor {
  readonly targets: readonly Label[];
  readonly classes: readonly Label[];
  readonly description: PredictorDescription;
  readonly index: NeighborIndex;
  private readonly codeRows: (rows: readonly FeatureRow[]) => Matrix;
  private readonly classFactors: Float64Array | undefined;

  constructor(readonly parts: BlendParts) {
    const { model, categoryLists, isBalanced } = parts;
    const blend = model.components;
    this.index = model.fittedState.spaces[0].pointSet.index;
    this.targets = model.listTargets();
    this.classes = model.task === "classification" ? model.classes : [];
    this.description = { k: Math.max(...blend.map(({ k }) => k)), weights: "distance", metric: blend[0].metric, blend };
    this.codeRows = createRowCoder(categoryLists);
    const classSizes = isBalanced ? countValues(this.targets) : undefined;
    this.classFactors = classSizes && Float64Array.from(this.classes, (label) => 1 / (classSizes.get(label) as number));
  }

  /** Fits a blend, which tunes itself on the rows of `trainingSet`. */
  static async fit(
    { task, featureTypes, rows, targets, groups, times }: TrainingSet,
    { impute = "median", balanced = false, seed, pool, signal }: TuningOptions,
    onProgress: OnProgress,
  ): Promise<BlendPredictor> {
    const categoryLists = featureTypes.map((type, feature) =>
      type === "category" ? ([...new Set(rows.map((row) => row[feature]))].sort() as (string | null)[]) : null,
    );
    const imputer = new SimpleImputer({ strategy: impute, indicators: true });
    const points = imputer.fitTransform(createRowCoder(categoryLists)(rows));
    const categoricalColumns = [...categoryLists.keys()].filter((feature) => isMultivalued(categoryLists[feature]));
    const model = new (task === "regression" ? BlendedRegressor : BlendedClassifier)({ categoricalColumns, seed });
    await model.fitAsync(points, targets as number[], { groups, times, pool, signal, onProgress });
    return new BlendPredictor({ categoryLists, imputer, model, isBalanced: balanced });
  }

  encodeRows(rows: readonly FeatureRow[]): Matrix {
    return this.parts.model.projectPoints(this.toPoints(rows));
  }

  predictRows(rows: readonly FeatureRow[], { maxNeighborCount }: OutputRequest): PredictorOutputs {
    return this.toOutputs(this.parts.model.computeOutputs(this.toPoints(rows), {}, maxNeighborCount));
  }

  async predictRowsAsync(
    rows: readonly FeatureRow[],
    { maxNeighborCount }: OutputRequest,
    { pool, signal }: ExecutionOptions,
  ): Promise<PredictorOutputs> {
    return this.toOutputs(
      await this.parts.model.computeOutputsAsync(this.toPoints(rows), { pool, signal }, maxNeighborCount),
    );
  }

  private toPoints(rows: readonly FeatureRow[]): Matrix {
    return this.parts.imputer.transform(this.codeRows(rows));
  }

  private toOutputs({ votes: rawVotes, nearestDistances, spreads, neighbors }: LocalOutputs): PredictorOutputs {
    const { classes, classFactors, parts } = this;
    if (classes.length === 0) return { predictions: rawVotes.data, nearestDistances, spreads, neighbors };
    // Raw votes may be negative, so they are made probabilities before they are weighted.
    const votes = classFactors
      ? calibrateVotes(rawVotes, parts.model.fittedState.calibration as Calibration, classFactors)
      : rawVotes;
    return {
      predictions: Array.from(findMaxColumns(votes), (code) => classes[code]),
      nearestDistances,
      votes,
      neighbors,
    };
  }
}
