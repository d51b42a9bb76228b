// knnkit's side of the jobs in jobs/steps.ts, named as in peers/adapters/sklearn_steps.py. The build is `fit`, and the
// query is `transform` or `predict`. Results other than labels are encoded as the bits of float32 numbers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Matrix, sliceRows } from "@knnkit/core";
import { tsne, umap } from "@knnkit/manifold";
import { KnnClassifier } from "@knnkit/models";
import {
  MinMaxScaler,
  Normalizer,
  Pca,
  RankScaler,
  RobustScaler,
  StandardScaler,
  TfIdf,
  type Transformer,
} from "@knnkit/preprocess";
import { type Adapter, type Inputs, KNNKIT_VERSION, type Search } from "./adapter";

/** The number of output rows that are compared. */
const COMPARED_ROW_COUNT = 200;

type BuildFactory = (inputs: Inputs) => () => Search;

const encodeFloat32 = ({ data }: Matrix): Uint32Array[] => [new Uint32Array(Float32Array.from(data).buffer)];

function createTransformerFactory(createStep: () => Transformer): BuildFactory {
  return ({ points }) =>
    () => {
      const step = createStep().fit(points);
      return () => {
        const output = step.transform(points);
        return () => encodeFloat32(sliceRows(output, 0, COMPARED_ROW_COUNT));
      };
    };
}

function createEmbeddingFactory(computeEmbedding: (points: Matrix) => Matrix): BuildFactory {
  return ({ points }) =>
    () => {
      const embedding = computeEmbedding(points);
      return () => () => encodeFloat32(embedding);
    };
}

/** Each function prepares its input and returns the timed `buildIndex`. */
const BUILD_FACTORIES: Record<string, BuildFactory> = {
  StandardScaler: createTransformerFactory(() => new StandardScaler()),
  MinMaxScaler: createTransformerFactory(() => new MinMaxScaler()),
  RobustScaler: createTransformerFactory(() => new RobustScaler()),
  RankScaler: createTransformerFactory(() => new RankScaler()),
  Normalizer: createTransformerFactory(() => new Normalizer()),
  Pca: createTransformerFactory(() => new Pca({ components: 50 })),
  tsne: createEmbeddingFactory(tsne),
  umap: createEmbeddingFactory(umap),
  TfIdf({ directory, readLabels, k }) {
    const [train, test] = JSON.parse(readFileSync(join(directory, "texts"), "utf8"));
    const labels = Array.from(readLabels());
    return () => {
      const vectorizer = new TfIdf();
      const model = new KnnClassifier({ k, metric: "cosine" }).fit(vectorizer.fitTransform(train), labels);
      return () => {
        const predictions = model.predict(vectorizer.transform(test));
        return () => [predictions];
      };
    };
  },
};

/** Creates the adapter for `inputs.variant`. */
export function createAdapter(inputs: Inputs): Adapter {
  return { version: KNNKIT_VERSION, buildIndex: BUILD_FACTORIES[inputs.variant](inputs) };
}
