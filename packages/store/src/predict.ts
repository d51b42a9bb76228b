// The models' vote on a metadata field of the neighbors that a backend found.
import { checkChoice, checkInteger, checkOptions, type Label } from "@knnkit/core";
import { createRangeError, createValueError, isLabel } from "@knnkit/core/internal";
import { NeighborBatch } from "@knnkit/indexes";
import { NeighborPredictor } from "@knnkit/models/internal";
import type { CollectionMetric, CollectionPredictOptions } from "./collection";
import type { Neighbor } from "./neighbors";
import { getPathValues } from "./where/condition";

const DEFAULT_K = 5;

/** The validated options of `predict`. */
export interface FieldVote {
  readonly field: string;
  readonly k: number;
  /** Predicts from each query's neighbors, which include all records at the k-th distance. */
  readonly vote: (results: readonly Neighbor[][]) => Label[];
}

function readTarget({ id, metadataText }: Neighbor, field: string, isRegression: boolean): Label {
  const values = getPathValues(JSON.parse(metadataText), field.split("."));
  const value = values.length === 1 ? values[0] : values;
  if (isLabel(value) && (!isRegression || typeof value === "number")) return value;
  const location = { parameter: `the metadata of record ${JSON.stringify(id)},`, column: field };
  throw createValueError(location, isRegression ? "a number" : "one string, number or boolean", value);
}

/** Validates the options of `predict`. */
export function createFieldVote(options: CollectionPredictOptions, metric: CollectionMetric): FieldVote {
  checkOptions("predict", options, ["field", "k", "weights", "task", "where"]);
  const { field, weights = "uniform" } = options;
  if (typeof field !== "string") throw createValueError("field", "the name of a metadata field", field);
  const k = checkInteger("k", options.k ?? DEFAULT_K, 1, Number.MAX_SAFE_INTEGER);
  const task = checkChoice("task", options.task ?? "classification", ["classification", "regression"]);
  if (metric === "innerProduct" && typeof weights === "string" && weights !== "uniform") {
    throw createValueError(
      "weights",
      '"uniform" or a function, since an inner product is no distance',
      weights,
      "string",
    );
  }

  function vote(results: readonly Neighbor[][]): Label[] {
    if (results.length === 0) return [];
    const offsets = new Uint32Array(results.length + 1);
    results.forEach(({ length }, query) => {
      if (length === 0) {
        const message = `no matching record has the metadata field ${JSON.stringify(field)}`;
        throw createRangeError("empty-input", message, { parameter: "field" });
      }
      offsets[query + 1] = offsets[query] + length;
    });
    // Each occurrence of a neighbor is a row of its own, so no map from ids to rows is needed.
    const neighbors = results.flat();
    const targets = neighbors.map((neighbor) => readTarget(neighbor, field, task === "regression"));
    const distances = Float64Array.from(neighbors, ({ distance }) => distance);
    const batch = new NeighborBatch(offsets, Uint32Array.from(neighbors.keys()), distances);
    return Array.from(new NeighborPredictor(task, targets, { weights }).predictFromNeighbors(batch, { k }).predictions);
  }
  return { field, k, vote };
}
