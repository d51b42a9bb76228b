// knnkit's side of the jobs in jobs/modeling.ts, named as in peers/adapters/sklearn_models.py.
import { toRows } from "@knnkit/core";
import { createIndex } from "@knnkit/indexes";
import { KnnClassifier, type Selection, selectK } from "@knnkit/models";
import { SCORE_SCALE } from "../harness/protocol";
import { type Adapter, type Inputs, KNNKIT_VERSION, type Search } from "./adapter";

// scikit-learn's rule, so that results can be compared.
const tieBreak = "lowest-label";

function encodeScores({ results }: Selection<unknown>): Search {
  return () => () => [results.map(({ score }) => Math.round(score * SCORE_SCALE))];
}

/** Each function prepares its input and returns the timed `buildIndex`. In selection, `k` is the maximum k. */
const BUILD_FACTORIES: Record<string, (inputs: Inputs) => () => Search> = {
  fitPredict({ points, queries, readLabels, k }) {
    const [train, test, labels] = [toRows(points), toRows(queries), Array.from(readLabels())];
    return () => {
      const model = new KnnClassifier({ k, tieBreak }).fit(train, labels);
      return () => {
        const predictions = model.predict(test);
        return () => [predictions];
      };
    };
  },

  selectK({ points, readLabels, k }) {
    const labels = Array.from(readLabels());
    const rows = [...labels.keys()];
    const folds = [0, 1, 2, 3, 4].map((fold) => ({
      train: rows.filter((row) => row % 5 !== fold),
      test: rows.filter((row) => row % 5 === fold),
    }));
    const ks = Array.from({ length: k }, (_, i) => i + 1);
    return () => encodeScores(selectK(new KnnClassifier({ tieBreak }), points, labels, { k: ks, folds }));
  },

  leaveOneOut({ points, readLabels, k }) {
    const labels = Array.from(readLabels());
    const ks = Array.from({ length: k }, (_, i) => i + 1);
    return () => encodeScores(selectK(new KnnClassifier(), points, labels, { k: ks, folds: "leave-one-out" }));
  },

  /** Its result is the leave-one-out accuracy at k = 1, computed outside the timed interval. */
  neighborGraph({ points, readLabels, k }) {
    const labels = readLabels();
    return () => {
      const { offsets, ids } = createIndex(points).neighborGraph(k);
      return () => () => {
        const correctCount = labels.filter((label, row) => label === labels[ids[offsets[row]]]).length;
        return [[Math.round((correctCount / labels.length) * SCORE_SCALE)]];
      };
    };
  },
};

/** Creates the adapter for `inputs.variant`. */
export function createAdapter(inputs: Inputs): Adapter {
  return { version: KNNKIT_VERSION, buildIndex: BUILD_FACTORIES[inputs.variant](inputs) };
}
