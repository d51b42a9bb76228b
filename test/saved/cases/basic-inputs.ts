// Frozen: the queries for fixtures/v1/*.knn. fixtures/expected.py has the same formulas, and the training data.
const generatePoints = (rowCount, firstRow) =>
  Array.from({ length: rowCount }, (_, i) =>
    Array.from(
      { length: 8 },
      (_, j) => (((firstRow + i + 1) ** 2 * (j + 3) ** 3 + 7919 * (firstRow + i) * (j + 1)) % 1009) / 256,
    ),
  );
const WORDS = ["apple", "brook", "cloud", "dunes"];

function createInputFormats(points) {
  const texts = points.map((row) => row.map((x) => WORDS[Math.floor(x)]).join(" "));
  const cells = points.map((row) => [WORDS[Math.floor(row[2])]]);
  const withMissing = points.map((row, i) => (i % 3 ? row : row.with(i % 8, Number.NaN)));
  return { points, texts, cells, withMissing, records: points.map(([x], i) => ({ x, word: cells[i][0] })) };
}

export const queries = createInputFormats(generatePoints(6, 200));
export const trainingInputs = createInputFormats(generatePoints(120, 0));

/** The input format of each class that does not take complete numeric points. */
export const INPUT_FORMATS = {
  SimpleImputer: "withMissing",
  KnnImputer: "withMissing",
  OneHotEncoder: "cells",
  TargetEncoder: "cells",
  TableEncoder: "records",
  BagOfWords: "texts",
  TfIdf: "texts",
};
