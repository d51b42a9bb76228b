import { sliceRows } from "@knnkit/core";
import type { MetricOption } from "@knnkit/metrics";
import { KnnClassifier } from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { type Adapter, type Inputs, KNNKIT_VERSION, type Search } from "./adapter";

/** Creates the adapter for standardization followed by classification. Each query's result is its label. */
export function createAdapter({ points, queries, readLabels, metric, k, weights }: Inputs): Adapter {
  const labels = Array.from(readLabels());
  function buildIndex(): Search {
    const scaler = new StandardScaler().fit(points);
    const options = { k, weights, metric: metric as MetricOption, tieBreak: "lowest-label" } as const;
    const model = new KnnClassifier(options).fit(scaler.transform(points), labels);
    return (queryCount) => {
      const predictions = model.predict(scaler.transform(sliceRows(queries, 0, queryCount)));
      return () => predictions.map((label) => [label]);
    };
  }
  return { version: KNNKIT_VERSION, buildIndex };
}
