// One file of every class that can be saved, in each format from 2 on. add-fixtures.ts writes them.
import { INPUT_FORMATS, queries, trainingInputs } from "./cases/basic-inputs.ts";
import { computeOutputs } from "./describe-estimator.ts";

const labels = trainingInputs.points.map(([x, y]) => (x + y > 4 ? "high" : "low"));
const targets = trainingInputs.points.map(([x, y]) => x - 2 * y);
const OPTIONS = {
  Hnsw: { fallback: false },
  Ivf: { fallback: false },
  Lsh: { fallback: false },
  KnnClassifier: { weights: "distance" },
  RadiusClassifier: { radius: 5 },
  RadiusRegressor: { radius: 5 },
  Pca: { components: 3 },
  SelectBest: { count: 2 },
  Nca: { components: 2 },
};

const getInput = (inputs, kind) => inputs[kind === "TableModel" ? "records" : (INPUT_FORMATS[kind] ?? "points")];

/** Lists the names of the classes in `knnkit` that can be loaded. */
export const listSavedKinds = (knnkit) => Object.keys(knnkit).filter((name) => knnkit[name].fromBytes);

/** Creates the object that the fixture of `kind` holds. */
export function createInstance(knnkit, kind) {
  const input = getInput(trainingInputs, kind);
  if (kind === "TableModel") {
    return knnkit.trainTableModel(
      input.map((record, row) => ({ ...record, label: labels[row] })),
      { target: "label" },
    );
  }
  if (kind === "Pipeline")
    return knnkit.pipeline(new knnkit.StandardScaler(), new knnkit.KnnRegressor()).fit(input, targets);
  const Class = knnkit[kind];
  if (Class.prototype.fit) return new Class(OPTIONS[kind]).fit(input, /Regress/.test(kind) ? targets : labels);
  const index = new Class(input.slice(0, 110), OPTIONS[kind]).prepare({ k: 5 });
  index.add(input.slice(110));
  index.remove([0, 1, 115]);
  return index;
}

/** Computes, as JSON, the results that every later release must give for a fixture. */
export function computeResults(instance, kind) {
  const input = getInput(queries, kind);
  if (kind === "TableModel")
    return instance.predict(input).map(({ prediction, probabilities }) => ({ prediction, probabilities }));
  if (instance.fit) return computeOutputs(instance, input);
  return input.map((query, row) => [...(instance.searchExactly?.(input, 5).at(row) ?? instance.search(query, 5)).ids]);
}
