import { createRandom, toMatrix, toSparse } from "@knnkit/core";
import { ExactSum, getCanonicalOrder, groupIdenticalRows, sumUnordered } from "@knnkit/core/internal";
import { expect, test } from "vitest";

const random = createRandom(1);
const shuffle = (values) => Array.from(random.permutation(values.length), (index) => values[index]);

test("ExactSum equals the rounded integer sum, and sumUnordered() does not depend on the order", () => {
  for (let trial = 0; trial < 500; trial++) {
    const terms = Array.from(
      { length: 1 + random.integer(30) },
      () => (random.integer(9) - 4) * 2 ** random.integer(120),
    );
    const expected = Number(terms.reduce((total, term) => total + BigInt(term), 0n));
    const sum = new ExactSum();
    for (const term of terms) sum.add(term);
    expect(sum.getValue()).toBe(expected);
    const actual = sumUnordered(Float64Array.from(terms));
    expect(sumUnordered(Float64Array.from(shuffle(terms)))).toBe(actual);
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(2 ** -52 * Math.abs(expected) + 2 ** 40);
  }
});

const ROWS = Array.from({ length: 3000 }, () => Array.from({ length: 9 }, () => random.integer(2)));

test.each([
  ["dense rows", toMatrix],
  ["sparse rows", toSparse],
  ["texts", (rows) => rows.map(String)],
  [
    "records",
    (rows) => rows.map((row) => Object.fromEntries(shuffle([...row.entries()].map(([i, x]) => [`c${i}`, x])))),
  ],
])("%s are grouped and ordered by their content", (_, convert) => {
  const keys = ROWS.map(String);
  const distinctKeys = [...new Set(keys)];
  expect([...groupIdenticalRows(convert(ROWS)).groupIds]).toEqual(keys.map((key) => distinctKeys.indexOf(key)));
  const sortRows = (rows) => Array.from(getCanonicalOrder(convert(rows)), (row) => rows[row]);
  expect(sortRows(shuffle(ROWS))).toEqual(sortRows(ROWS));
});
