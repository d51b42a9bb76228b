// Detects a time series: a table that is sorted by a time, or whose target varies slowly with a date.
import type { Label } from "@knnkit/core";
import { computeRange, countValues } from "../arrays";
import type { Feature } from "../schema/features";
import { toSnakeCase } from "../schema/infer-column";

/** Fewer distinct times, such as three years, are used like a category. */
const MIN_TIME_COUNT = 12;
const MAX_MISSING_FRACTION = 0.05;
/** Rows are sorted if this fraction of the changes of time go one way. Sorting by entity and then by time qualifies. */
const MIN_MONOTONE_FRACTION = 0.9;
/** The target is serially correlated above this coefficient, if that is also this many standard errors. */
const SERIAL_CORRELATION = { minCoefficient: 0.5, minStandardErrors: 4 };
/** Numbers with these names may be times. A bare "time" is as often a duration, so it also needs even spacing. */
const CALENDAR_NAME = /^(year|date|datetime|timestamp|unix_?time)$/;
const STEP_NAME = /^(t|time|time_?step|step|period|day|week|month|quarter)$/;
/** A date of birth gives an age, and new rows do not have later ones. */
const BIRTH_NAME = /birth|born|(^|_)dob($|_)/;

/** The column that orders a time series, and the evidence. */
export interface TimeColumn {
  readonly name: string;
  readonly times: Float64Array;
  readonly reason: "sorted-by-time" | "serial-correlation";
}

/** Replaces each missing time by the earliest, so that its row is only trained on. */
export function fillMissingTimes(times: Float64Array): Float64Array {
  const [min] = computeRange(times);
  return times.map((time) => (Number.isNaN(time) ? min : time));
}

function isSorted(times: Float64Array): boolean {
  let [increaseCount, decreaseCount] = [0, 0];
  for (let row = 1; row < times.length; row++) {
    increaseCount += Number(times[row] > times[row - 1]);
    decreaseCount += Number(times[row] < times[row - 1]);
  }
  return Math.max(increaseCount, decreaseCount) >= MIN_MONOTONE_FRACTION * (increaseCount + decreaseCount);
}

/** One minus the mean squared difference of consecutive targets in time order, relative to that of random pairs. */
function computeSerialCorrelation(times: Float64Array, targets: readonly Label[], isRegression: boolean): number {
  const order = Uint32Array.from(times.keys()).sort((a, b) => times[a] - times[b]);
  const numbers = targets as readonly number[];
  let randomDifference: number;
  if (isRegression) {
    const mean = numbers.reduce((sum, value) => sum + value) / numbers.length;
    randomDifference = (2 * numbers.reduce((sum, value) => sum + (value - mean) ** 2, 0)) / numbers.length;
  } else
    randomDifference = [...countValues(targets).values()].reduce(
      (rest, size) => rest - (size / targets.length) ** 2,
      1,
    );
  // Rows with the same time are in the file's order, which may follow the target, so only changes of time count.
  let [sum, count] = [0, 0];
  for (let i = 1; i < order.length; i++) {
    const [a, b] = [order[i - 1], order[i]];
    if (times[a] === times[b]) continue;
    sum += isRegression ? (numbers[a] - numbers[b]) ** 2 : Number(targets[a] !== targets[b]);
    count++;
  }
  return 1 - sum / count / randomDifference;
}

/** Finds the first feature that makes the rows a time series. */
export function findTimeColumn(
  features: readonly Feature[],
  targets: readonly Label[],
  isRegression: boolean,
): TimeColumn | undefined {
  for (const { name, type, values, source } of features) {
    const key = toSnakeCase(name);
    const isCalendar = type === "date" || CALENDAR_NAME.test(key);
    if (Array.isArray(values) || source || BIRTH_NAME.test(key) || !(isCalendar || STEP_NAME.test(key))) continue;
    if (values.filter(Number.isNaN).length > MAX_MISSING_FRACTION * values.length) continue;
    const times = fillMissingTimes(values);
    const timeCount = new Set(times).size;
    const [min, max] = computeRange(times);
    if (timeCount < MIN_TIME_COUNT || (!isCalendar && max - min !== timeCount - 1)) continue;
    if (isSorted(values)) return { name, times, reason: "sorted-by-time" };
    const { minCoefficient, minStandardErrors } = SERIAL_CORRELATION;
    const threshold = Math.max(minCoefficient, minStandardErrors / Math.sqrt(timeCount));
    if (type === "date" && computeSerialCorrelation(times, targets, isRegression) > threshold)
      return { name, times, reason: "serial-correlation" };
  }
  return undefined;
}
