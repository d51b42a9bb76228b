import { toRows } from "@knnkit/core";
import { loadPenguinRecords } from "@knnkit/datasets";
import { OneHotEncoder, TableEncoder } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { expectClose } from "./expect-close";
import { expectError } from "./expect-error";
import reference from "./fixtures/steps.json";

test("the penguins are encoded as by scikit-learn's imputer, scaler and one-hot encoder", () => {
  const records = loadPenguinRecords();
  expectClose(new TableEncoder().fit(records).transform(records.slice(0, 10)).data, reference.penguins);
  const cells = records.map(({ species, island, sex }) => [species, island, sex]);
  expectClose(
    new OneHotEncoder().fit(cells).transform(cells.slice(0, 10)).data,
    reference.penguins.map((row) => row.slice(5)),
  );
});

test("columns are matched by name, with missing cells, dates and unseen categories", () => {
  const encoder = new TableEncoder({ columns: { day: "auto", zip: "category" }, scale: "none", indicators: true });
  encoder.fit([
    { day: new Date(10), zip: 7 },
    { day: "", zip: 3 },
    { day: new Date(30), zip: 3 },
  ]);
  expect(encoder.features).toEqual([
    { column: "day", kind: "number" },
    { column: "day", kind: "indicator" },
    { column: "zip", kind: "category", category: 3 },
    { column: "zip", kind: "category", category: 7 },
  ]);
  expect(
    toRows(
      encoder.transform([
        { zip: 7, other: {} },
        { zip: 9, day: 5 },
      ]),
    ),
  ).toEqual([
    [20, 1, 0, 1],
    [5, 0, 0, 0],
  ]);
});

test("a typo and a misspelled column are errors", () => {
  expectError(() => new TableEncoder().fit([{ mass: "3,1" }, { mass: 2 }]), {
    code: "invalid-type",
    row: 0,
    column: "mass",
  });
  const encoder = new TableEncoder().fit([{ mass: 1 }, { mass: 2 }]);
  expectError(() => encoder.transform([{ Mass: 1 }]), { code: "missing-column", column: "mass" });
});

test("categories keep their types, and the rarest can be dropped", () => {
  const rows = [["1"], [1], [null], ["__proto__"], ["1"], [true]];
  expect(new OneHotEncoder().fit(rows).categories).toEqual([[true, 1, "1", "__proto__", null]]);
  expect(toRows(new OneHotEncoder({ maxCategories: 1 }).fit(rows).transform([["1"], [1]]))).toEqual([[1], [0]]);
  expectError(() => new OneHotEncoder({ unknown: "error" }).fit(rows).transform([[2]]), {
    code: "unknown-category",
    row: 0,
    column: 0,
  });
});

test("numeric strings are numbers, and codes with leading zeros are categories", () => {
  const encoder = new TableEncoder({ scale: "none" }).fit([
    { mass: " 1.5", zip: "02134", word: "1" },
    { mass: "NA", zip: "10001", word: "one" },
    { mass: "-2.5e1", zip: "10001", word: "one" },
  ]);
  expect(
    toRows(
      encoder.transform([
        { mass: "4", zip: "02134", word: "1" },
        { mass: "n/a", zip: "2134" },
      ]),
    ),
  ).toEqual([
    [4, 1, 0, 1, 0],
    [-11.75, 0, 0, 0, 0],
  ]);
});

test("an invalid number among numeric strings is an error", () => {
  const records = Array.from({ length: 40 }, (_, row) => ({ mass: row === 7 ? "7,5" : `${row}` }));
  expectError(() => new TableEncoder().fit(records), { code: "invalid-type", row: 7, column: "mass" });
});

test("a column that equals the labels is not a feature, unless `columns` names it", () => {
  const records = Array.from({ length: 30 }, (_, row) => ({ x: row, target: row % 2 }));
  const labels = records.map(({ target }) => target);
  expect(new TableEncoder().fitTransform(records, labels).cols).toBe(1);
  expect(new TableEncoder({ columns: ["x", "target"] }).fitTransform(records, labels).cols).toBe(2);
});

test("countUnknown() counts the categories that a refit would add", () => {
  const records = [{ c: "a" }, { c: "b" }, { c: "b" }, { c: "d" }];
  expect(new TableEncoder().fit([{ c: "a" }]).countUnknown(records)).toBe(2);
  expect(new TableEncoder({ maxCategories: 1 }).fit([{ c: "a" }]).countUnknown(records)).toBe(0);
  expect(new OneHotEncoder().fit([["a"]]).countUnknown([["a"], ["b"]])).toBe(1);
});
