import { createRandom, takeRows, toDense, toRows, toSparse } from "@knnkit/core";
import { loadBreastCancer, loadDiabetes, loadDigits, loadIris, loadWine } from "@knnkit/datasets";
import * as preprocess from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { expectClose } from "./expect-close";
import { expectError } from "./expect-error";
import reference from "./fixtures/steps.json";

const transformers = { ...preprocess };

const DATASETS = {
  iris: loadIris,
  wine: loadWine,
  digits: loadDigits,
  diabetes: loadDiabetes,
  "breast-cancer": loadBreastCancer,
};

/** Loads a bundled data set, modified and split as in fixtures/make_steps.py. */
function loadSplit(name) {
  const [base, variant] = name.split(":");
  let { points, labels } = DATASETS[base]();
  if (variant === "gaps") points.data = points.data.map((value, index) => (index % 17 === 3 ? NaN : value));
  if (variant === "untied") points.data = points.data.map((value, index) => value + 1e-3 * Math.sin(index * index));
  if (variant === "untied" && base === "diabetes") labels = labels.map((label, row) => label + Math.sin(row * row));
  if (variant === "standardized") points = new transformers.StandardScaler().fitTransform(points);
  const rows = [...labels.keys()].slice(0, variant === "wide" ? 24 : undefined);
  const trainRows = rows.filter((row) => row % 8 > 0);
  const train = takeRows(points, trainRows);
  const heldOut = takeRows(points, rows.filter((row) => row % 8 === 0).slice(0, 12));
  return {
    train: variant === "sparse" ? toSparse(train) : train,
    labels: trainRows.map((row) => labels[row]),
    heldOut,
  };
}

test.each(reference.cases)(
  "$step $options on $data is scikit-learn's",
  ({ step, options, data, output, members, inverse }) => {
    const { train, labels, heldOut } = loadSplit(data);
    const fitted = new transformers[step](options).fit(train, labels);
    expectClose(fitted.transform(heldOut).data, output);
    expect(fitted.transform(toRows(heldOut))).toEqual(fitted.transform(heldOut));
    for (const name in members) expectClose(fitted[name], members[name]);
    if (inverse) expectClose(fitted.inverseTransform(output.slice(0, 2)).data, inverse, 1e-8);
    expect(new transformers[step](fitted.options).fitTransform(toRows(train), labels)).toEqual(fitted.transform(train));
    expect(fitted.transform([]).rows).toBe(0);
    expectError(() => fitted.transform([Array(heldOut.cols).fill(Infinity)]), {
      code: "out-of-range",
      row: 0,
      column: 0,
    });
    expectError(() => new transformers[step]({ typo: 1 }), { code: "unknown-option" });
  },
);

test.each(reference.selections)(
  "$step $options scores $data as scikit-learn does",
  ({ step, options, data, scores }) => {
    const { train, labels, heldOut } = loadSplit(data);
    const selector = new transformers[step](options).fit(train, labels);
    expectClose(selector.scores, scores, step === "SelectByL1" ? 2e-4 : 1e-9);
    const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    const best = step === "SelectByL1" ? ranked.filter((j) => scores[j] > 0) : ranked.slice(0, 10);
    expect([...selector.selected]).toEqual(best.sort((a, b) => a - b));
    expect(toRows(selector.transform(heldOut))).toEqual(toRows(heldOut).map((row) => best.map((j) => row[j])));
    expect(toDense(selector.transform(toSparse(heldOut)))).toEqual(selector.transform(heldOut));
  },
);

const TYPES = [Float64Array, Float32Array, Uint8Array, Int8Array, Int16Array, Uint32Array];

test.each(TYPES.flatMap((Type) => [1, 7, 64, 70].map((cols) => [Type, cols])))(
  "a large %o of %d columns is scaled bit for bit as the formula specifies",
  (Type, cols) => {
    const random = createRandom(cols);
    const points = { data: Type.from({ length: 1201 * cols }, () => 40 * random.normal()), rows: 1201, cols };
    const columns = Array.from({ length: cols }, (_, j) => points.data.filter((_, index) => index % cols === j));
    const [min, max] = [Math.min, Math.max].map((reduce) => columns.map((column) => reduce(...column)));
    const { data } = new transformers.MinMaxScaler({ range: [-1, 2] }).fitTransform(points);
    const formula = data.map(
      (_, index) => ((points.data[index] - min[index % cols]) / (max[index % cols] - min[index % cols])) * 3 - 1,
    );
    expect(data.findIndex((value, index) => value !== formula[index])).toBe(-1);
  },
);

test.each(["StandardScaler", "MinMaxScaler", "RobustScaler", "RankScaler", "Normalizer", "Pca"])(
  "%s locates a non-finite value in a typed array",
  (step) => {
    const points = { data: Float32Array.from({ length: 6000 }, (_, index) => index % 7), rows: 2000, cols: 3 };
    const fitted = new transformers[step]().fit(points);
    for (const value of [NaN, -Infinity]) {
      points.data[3001] = value;
      expectError(() => fitted.transform(points), { code: "out-of-range", row: 1000, column: 1 });
      expectError(() => fitted.fitTransform(points), { code: "out-of-range", row: 1000, column: 1 });
    }
  },
);

test("a result too large for its type is an error", () => {
  const scaler = new transformers.MinMaxScaler().fit([[0], [1e-30]]);
  expectError(() => scaler.transform([Float32Array.of(1e30)]), { code: "overflow", row: 0, column: 0 });
});

test("rows of any magnitude, dense or sparse, get length 1", () => {
  const rows = [
    [3e-200, 4e-200],
    [3e200, 4e200],
    [0, 0],
  ];
  expectClose(new transformers.Normalizer().transform(rows).data, [0.6, 0.8, 0.6, 0.8, 0, 0]);
  expectClose(new transformers.Normalizer().transform(toSparse(rows)).values, [0.6, 0.8, 0.6, 0.8]);
});

test("equal values share their middle rank", () => {
  const scaler = new transformers.RankScaler().fit([[1], [2], [2], [2], [10]]);
  expect([...scaler.transform([[0], [2], [6], [99]]).data]).toEqual([0, 0.5, 0.875, 1]);
});

test("whitening leaves a direction without variance at 0", () => {
  const pca = new transformers.Pca({ whiten: true });
  expectClose(
    pca.fitTransform([
      [0, 0],
      [1, 3],
      [2, 6],
    ]).data,
    [-1, 0, 0, 0, 1, 0],
  );
  expectClose(
    pca.fitTransform([
      [5, 5],
      [5, 5],
    ]).data,
    [0, 0, 0, 0],
  );
  expectError(
    () =>
      new transformers.Pca({ components: 3 }).fit([
        [1, 2],
        [3, 4],
      ]),
    { code: "out-of-range", parameter: "components" },
  );
});

test("a missing value without donors gets the mean, and an empty column 0", () => {
  const imputer = new transformers.KnnImputer().fit([
    [1, NaN, NaN],
    [3, NaN, NaN],
    [NaN, 7, NaN],
  ]);
  expect(toRows(imputer.transform([[NaN, 1, NaN]]))).toEqual([[2, 1, 0]]);
});

test("the selectors reject labels and values that it cannot use", () => {
  const points = [[1], [-2]];
  expectError(() => new transformers.SelectBest().fit(points), { code: "invalid-type", parameter: "labels" });
  expectError(() => new transformers.SelectBest().fit(points, [0.5, 1]), {
    code: "out-of-range",
    parameter: "labels",
    row: 0,
  });
  expectError(() => new transformers.SelectBest({ score: "chiSquare" }).fit(points, [0, 1]), {
    code: "out-of-range",
    row: 1,
    column: 0,
  });
  expectError(() => new transformers.SelectByL1({ penalty: 9 }).fit(points, [0, 1]), {
    code: "out-of-range",
    parameter: "penalty",
  });
});

test.each([2, 20, 1e6])(
  "quartiles of 1,001 values with %d distinct values are those of the sorted values",
  (distinctCount) => {
    const random = createRandom();
    const data = Float64Array.from({ length: 1001 }, () => random.integer(distinctCount));
    const { center, scale } = new transformers.RobustScaler().fit({ data, rows: 1001, cols: 1 });
    data.sort();
    expect([...center, ...scale]).toEqual([data[500], data[750] - data[250]]);
  },
);
