// Converts the predictor of a table model to and from the data of format 2. That data is untrusted.
import { checkBoolean, checkChoice, checkInteger } from "@knnkit/core";
import { assertValidField, deserializeEstimator } from "@knnkit/core/internal";
import type { NeighborIndex } from "@knnkit/indexes";
import { BallTree, BruteForce, KdTree } from "@knnkit/indexes/exact";
import { deserializeIndex, serializeIndex } from "@knnkit/indexes/internal";
import { BlendedClassifier, BlendedRegressor, ColumnWeights, Pipeline } from "@knnkit/models";
import { SimpleImputer, TableEncoder } from "@knnkit/preprocess";
import { OPTION_CHOICES } from "../../options";
import { type BlendParts, BlendPredictor } from "../../prediction/blend-predictor";
import { PlainPredictor } from "../../prediction/plain-predictor";
import type { TablePredictor } from "../../prediction/table-predictor";
import type { TableSchema } from "../../schema/schema";
import type { SavedBlend, SavedPlainPredictor, SavedPredictor } from "./schema";

const LOAD_CONTEXT = { functions: {}, classes: [TableEncoder, ColumnWeights] };

/** Returns the data of `predictor`. */
export function serializePredictor(predictor: TablePredictor): SavedPredictor {
  if (predictor instanceof BlendPredictor) {
    const { categoryLists: categories, imputer, model, isBalanced: balanced } = predictor.parts;
    return { blend: { categories, imputer: imputer.serialize(), model: model.serialize(), balanced } };
  }
  const { encoder, index, targets, voting } = predictor as PlainPredictor;
  const { k, weights, classWeights } = voting;
  return { encoder: encoder.serialize(), index: serializeIndex(index), targets, k, weights, classWeights };
}

function deserializeBlend(saved: SavedBlend, { target, features }: TableSchema): TablePredictor {
  const { categories } = saved;
  const isValidList = (list: unknown, i: number): boolean =>
    features[i].type === "category" ? Array.isArray(list) : list === null;
  assertValidField(
    Array.isArray(categories) && categories.length === features.length && categories.every(isValidList),
    "blend.categories",
  );
  const modelClass = target.task === "regression" ? BlendedRegressor : BlendedClassifier;
  return new BlendPredictor({
    categoryLists: categories,
    imputer: deserializeEstimator<SimpleImputer>(saved.imputer, [SimpleImputer], LOAD_CONTEXT),
    model: deserializeEstimator<BlendParts["model"]>(saved.model, [modelClass], LOAD_CONTEXT),
    isBalanced: checkBoolean("blend.balanced", saved.balanced),
  });
}

function deserializePlainPredictor(saved: SavedPlainPredictor, { target }: TableSchema): TablePredictor {
  const index = deserializeIndex<NeighborIndex>({ BallTree, BruteForce, KdTree }, saved.index);
  checkChoice("the metric of the index", index.metric.name, OPTION_CHOICES.metric);
  const encoder = deserializeEstimator<unknown>(saved.encoder, [Pipeline], LOAD_CONTEXT) as Pipeline;
  assertValidField(Array.isArray(saved.targets) && saved.targets.length === index.size, "targets");
  return new PlainPredictor(target.task, encoder, index, saved.targets, {
    k: checkInteger("k", saved.k, 1, index.size),
    weights: checkChoice("weights", saved.weights, OPTION_CHOICES.weights),
    classWeights:
      saved.classWeights === undefined ? undefined : checkChoice("classWeights", saved.classWeights, ["balanced"]),
  });
}

/** Creates the predictor of a model with the columns `schema`. */
export function deserializePredictor(saved: SavedPredictor, schema: TableSchema): TablePredictor {
  const predictor = "blend" in saved ? deserializeBlend(saved.blend, schema) : deserializePlainPredictor(saved, schema);
  assertValidField(
    predictor.targets.every((value) => typeof value === schema.target.valueType),
    "targets",
  );
  const encodedRow = predictor.encodeRows([schema.features.map(() => null)]);
  assertValidField(encodedRow.cols === predictor.index.cols, "the column count of the index");
  return predictor;
}
