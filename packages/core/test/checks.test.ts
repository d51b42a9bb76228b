import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  toMatrix,
} from "@knnkit/core";
import { checkNoOptions, checkSynchronous, formatValue, relocateError } from "@knnkit/core/internal";
import { expect, test } from "vitest";
import { catchError } from "./catch-error";

test("the check functions return a valid value, limits included", () => {
  expect([checkInteger("k", 1, 1, 3), checkInteger("k", 3, 1, 3), checkNumber("p", 0, 0)]).toEqual([1, 3, 0]);
  expect(checkNumber("radius", Infinity, 0, Infinity)).toBe(Infinity);
  expect(checkChoice("split", "b", ["a", "b"])).toBe("b");
  expect(checkBoolean("flag", false)).toBe(false);
  expect([checkFunction("filter", undefined), checkFunction("filter", formatValue)]).toEqual([undefined, formatValue]);
});

test.each([
  ["k must be an integer in 1..9 (the rows); got 10", RangeError, () => checkInteger("k", 10, 1, 9, "the rows")],
  ["k must be an integer of at least 1; got 1.5", RangeError, () => checkInteger("k", 1.5, 1)],
  ['k must be an integer of at least 1; got "3"', TypeError, () => checkInteger("k", "3", 1)],
  ["p must be a finite number of at least 1; got Infinity", RangeError, () => checkNumber("p", Infinity, 1)],
  ["sigma must be a finite number above 0; got 0", RangeError, () => checkNumber("sigma", 0, Number.MIN_VALUE)],
  ["recall must be a number in 0..1; got NaN", RangeError, () => checkNumber("recall", NaN, 0, 1)],
  ['split must be one of "a", "b"; got "c"', RangeError, () => checkChoice("split", "c", ["a", "b"])],
  ["flag must be true or false; got 1", TypeError, () => checkBoolean("flag", 1)],
  ["filter must be a function; got null", TypeError, () => checkFunction("filter", null)],
  ['Tree has no option "leaf"; it takes leafSize', TypeError, () => checkOptions("Tree", { leaf: 1 }, ["leafSize"])],
  ["the options of Tree must be an object; got 5", TypeError, () => checkOptions("Tree", 5, [])],
])("%s", (message, ErrorClass, check) => {
  expect(check).toThrow(message);
  expect(check).toThrow(ErrorClass);
});

test("formatValue() abbreviates large and unusual values", () => {
  expect(formatValue("x".repeat(1000))).toBe(`"${"x".repeat(40)}…"`);
  expect([new Float32Array(9), Object.create(null), Symbol("s")].map(formatValue)).toEqual([
    "a Float32Array",
    "an object",
    "Symbol(s)",
  ]);
});

test.each([
  [{ code: "out-of-range", parameter: "k" }, () => checkInteger("k", 0, 1)],
  [{ code: "invalid-type", parameter: "k" }, () => checkInteger("k", "1", 1)],
  [{ code: "unknown-option", parameter: "leaf" }, () => checkOptions("Tree", { leaf: 1 }, [])],
  [{ code: "unknown-option", parameter: "weights" }, () => checkNoOptions("minkowski", [{ weights: [] }])],
  [{ code: "async-callback", parameter: "filter" }, () => checkSynchronous("filter", Promise.reject(new Error()))],
  [{ code: "out-of-range", parameter: "points", row: 1, column: 0 }, () => toMatrix([[1], [NaN]])],
  [{ code: "dimension-mismatch", parameter: "points", row: 1, column: 1 }, () => toMatrix([[1, 2], [3]])],
])("an error has the fields %o", (fields, check) => {
  expect({ ...catchError(check) }).toEqual(fields);
});

test("relocateError() rewrites the fields, the message and the stack", () => {
  const error = relocateError(
    catchError(() => toMatrix([[1], [NaN]])),
    { parameter: "table", row: 40 },
  );
  const expected = "table row 40, column 0 must be a finite number; got NaN";
  expect([error.row, error.message, error.stack.split("\n")[0]]).toEqual([40, expected, `RangeError: ${expected}`]);
});
