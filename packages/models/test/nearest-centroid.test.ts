import { toSparse } from "@knnkit/core";
import { loadModel, NearestCentroid } from "@knnkit/models";
import { expect, test } from "vitest";
import peer from "./fixtures/estimators.json";
import { matchClosely } from "./match-closely";
import { matchError } from "./match-error";

const { points, queries, labels } = peer;

test.each(peer.centroids)(
  "NearestCentroid with $options agrees with scikit-learn",
  async ({ options, ...expected }) => {
    const fitted = new NearestCentroid(options).fit(points, labels);
    let streamed = new NearestCentroid(options);
    for (let start = 0; start < points.length; start += 2)
      streamed = loadModel(
        streamed.partialFit(points.slice(start, start + 2), labels.slice(start, start + 2)).toBytes(),
      );
    for (const model of [fitted, streamed, new NearestCentroid(options).fit(toSparse(points), labels)]) {
      expect([...model.centroids.data]).toEqual(matchClosely(expected.centroids));
      expect(model.predict(queries)).toEqual(expected.predictions);
      expect(await model.predictAsync(toSparse(queries))).toEqual(expected.predictions);
      expect(model.score(queries, expected.predictions)).toBe(1);
      expect([...model.predictProba(queries).data]).toEqual(matchClosely(expected.probabilities));
    }
    const reversed = new NearestCentroid(options).fit(points.toReversed(), labels.toReversed());
    expect(reversed.predictProba(queries)).toEqual(fitted.predictProba(queries));
  },
);

test("a constant column changes no probability, and sparse zeros count in the deviations", () => {
  const rows = points.map((row) => row.map((value) => Math.max(value, 0)));
  const expected = matchClosely([...new NearestCentroid().fit(rows, labels).predictProba(rows).data]);
  const extendedRows = rows.map((row) => [...row, 0.1]);
  for (const input of [extendedRows, toSparse(extendedRows)]) {
    expect([...new NearestCentroid().fit(input, labels).predictProba(input).data]).toEqual(expected);
  }
});

test("a class with the prior 0 is never predicted, and far points keep finite probabilities", () => {
  const model = new NearestCentroid({ priors: [0, 2] }).fit([[0], [1], [9], [10]], [..."aabb"]);
  expect([model.predict([[0]]), [...model.predictProba([[-1e6]]).data]]).toEqual([["b"], [0, 1]]);
});

test.each([
  [{ shrinkage: -1 }, "out-of-range", "shrinkage"],
  [{ shrinkage: 1, metric: "cosine" }, "unsupported-option", "shrinkage"],
  [{ priors: "equal" }, "out-of-range", "priors"],
  [{ priors: [0, 0, 0] }, "out-of-range", "priors"],
  [{ priors: [1, 1] }, "length-mismatch", "priors"],
  [{ metric: "manhattan" }, "unsupported-option", "metric"],
])("predictProba() with the options %o is an error", (options, code, parameter) => {
  expect(() => new NearestCentroid(options).fit(points, labels).predictProba(queries)).toThrow(
    matchError(code, { parameter }),
  );
});
