// Tells copies of one sample from independent samples that are equal by chance. Validation holds copies out together.
//
// If the columns were independent, a row would have λ = (n − 1) × Π p equal rows, where p is the frequency of its value
// in each column. A group with several times more than λ repeats is a candidate. Candidates are copies only if together
// they also far exceed the repeats that chance predicts for all rare rows.

import { computeQuantile } from "./order-statistics";
import { getRowCount, groupIdenticalRows, hashRow, type RowCollection, type RowPartition } from "./row-hash";
import type { SparseMatrix } from "./sparse";

/** With fewer distinct rows than this, the columns have few values. */
const MIN_GROUP_COUNT = 8;
/** A discrete row that occurs at least `minSize` times, and `minRatio` times the distinct row count, is no copy. */
const FREQUENT_PATTERN = { minSize: 5, minRatio: 1 / 4 } as const;
/** A value that is more frequent than this is no evidence: the zeros of a one-hot encoding are not independent. */
const MAX_INFORMATIVE_FREQUENCY = 0.6;
/** The repeats of a candidate, and of all candidates together, exceed their expectation by this factor. */
const EXCESS_FACTOR = 4;
/** Rows with a lower λ are rare. */
const MAX_RARE_EXPECTATION = 2;
/** Below this many expected repeats in all, a single repeat is significant. */
const SIGNIFICANCE_LEVEL = 0.01;
/** The gaps between fewer distinct values than this do not show whether a column is continuous. */
const MIN_CONTINUOUS_VALUE_COUNT = 16;
/** A column with a lower occupancy is continuous. */
const MAX_CONTINUOUS_OCCUPANCY = 0.1;
/** Integers from 0 up to this power of 2 are counted in an array, several times faster than in a Map. */
const SMALL_INTEGER_LIMIT = 256;

/** Reads one column. */
type ColumnReader = (row: number) => unknown;

/**
 * The fraction of a column's possible values that occur. It is about 1 for integers and categories, and near 0 for
 * continuous numbers, whose least gap is far below the median one, and for phrases.
 */
function estimateOccupancy(values: unknown[], isText: boolean): number {
  if (values.length < MIN_CONTINUOUS_VALUE_COUNT) return 1;
  if (isText) return 1 / values.length;
  if (!values.every((value) => typeof value === "number")) return 1;
  const sorted = Float64Array.from(values.filter(Number.isFinite)).sort();
  const gaps = sorted.subarray(1).map((value, i) => value - sorted[i]);
  return computeQuantile(gaps, 0) / computeQuantile(gaps, 0.5) || 1;
}

/** Objects are compared by content. */
function toKey(value: unknown): unknown {
  return typeof value === "object" && value !== null ? `\0${hashRow([value], 0)}` : value;
}

function* listColumns(rows: Exclude<RowCollection, SparseMatrix>): Generator<ColumnReader> {
  if (!("length" in rows)) {
    for (let column = 0; column < rows.cols; column++) yield (row) => rows.data[row * rows.cols + column];
  } else if (typeof rows[0] !== "object" || rows[0] === null) yield (row) => toKey(rows[row]);
  else for (const name of Object.keys(rows[0]).sort()) yield (row) => toKey(Reflect.get(Object(rows[row]), name));
}

/** For each group: λ, and 1 if it has a value of its own in a continuous column. */
function computeExpectedRepeats(
  rows: RowCollection,
  firstRows: Uint32Array,
  sizes: Uint32Array,
): { expectations: Float64Array; isContinuous: Uint8Array } {
  const rowCount = getRowCount(rows);
  const expectations = new Float64Array(firstRows.length).fill(rowCount - 1);
  const isContinuous = new Uint8Array(firstRows.length);
  const valueIds = new Uint32Array(firstRows.length);
  const valueCounts = new Float64Array(firstRows.length);
  const smallIntegerIds = new Int32Array(SMALL_INTEGER_LIMIT);
  /** `readValue` takes an index into `groups`. */
  const applyColumn = (groups: ArrayLike<number>, readValue: (index: number) => unknown, isText: boolean): void => {
    const distinctValues: unknown[] = [];
    const idByValue = new Map<unknown, number>();
    smallIntegerIds.fill(-1);
    for (let i = 0; i < groups.length; i++) {
      const value = readValue(i);
      const isSmallInteger = typeof value === "number" && (value & (SMALL_INTEGER_LIMIT - 1)) === value;
      let id = isSmallInteger ? smallIntegerIds[value | 0] : (idByValue.get(value) ?? -1);
      if (id < 0) {
        id = distinctValues.push(value) - 1;
        valueCounts[id] = 0;
        if (isSmallInteger) smallIntegerIds[value | 0] = id;
        else idByValue.set(value, id);
      }
      valueIds[i] = id;
      valueCounts[id] += sizes[groups[i]];
    }
    const occupancy = estimateOccupancy(distinctValues, isText);
    for (let i = 0; i < groups.length; i++) {
      const group = groups[i];
      const count = valueCounts[valueIds[i]];
      if (count > MAX_INFORMATIVE_FREQUENCY * rowCount) continue;
      // A value that other groups share is discrete, whatever the rest of its column is.
      const isUnique = count === sizes[group];
      expectations[group] *= (count / rowCount) * (isUnique ? occupancy : 1);
      if (isUnique && occupancy < MAX_CONTINUOUS_OCCUPANCY) isContinuous[group] = 1;
    }
  };
  if ("offsets" in rows) {
    const columns = new Map<number, { groups: number[]; values: number[] }>();
    firstRows.forEach((row, group) => {
      for (let i = rows.offsets[row]; i < rows.offsets[row + 1]; i++) {
        if (rows.values[i] === 0) continue;
        const column = columns.get(rows.indices[i]) ?? { groups: [], values: [] };
        columns.set(rows.indices[i], column);
        column.groups.push(group);
        column.values.push(rows.values[i]);
      }
    });
    for (const [, { groups, values }] of [...columns].sort(([a], [b]) => a - b))
      applyColumn(groups, (i) => values[i], false);
    return { expectations, isContinuous };
  }
  const isText = "length" in rows && typeof rows[0] === "string";
  const allGroups = firstRows.map((_, group) => group);
  for (const readValue of listColumns(rows)) {
    applyColumn(allGroups, (group) => readValue(firstRows[group]), isText);
    // Further columns could only lower λ, and so would change no decision.
    if (expectations.every((expectation) => expectation * rowCount < SIGNIFICANCE_LEVEL)) break;
  }
  return { expectations, isContinuous };
}

/** For each group of identical rows in `partition`, 1 if its rows are copies. Undefined if none are. */
export function findCopiedGroups(rows: RowCollection, { groupIds, firstRows }: RowPartition): Uint8Array | undefined {
  const groupCount = firstRows.length;
  if (groupCount === groupIds.length || groupCount < MIN_GROUP_COUNT) return undefined;
  const sizes = new Uint32Array(groupCount);
  for (const group of groupIds) sizes[group]++;
  const { expectations, isContinuous } = computeExpectedRepeats(rows, firstRows, sizes);
  const patternSize = Math.max(FREQUENT_PATTERN.minSize, FREQUENT_PATTERN.minRatio * groupCount);
  const isCopied = new Uint8Array(groupCount);
  let repeatCount = 0;
  let expectedCount = 0;
  sizes.forEach((size, group) => {
    if (expectations[group] < MAX_RARE_EXPECTATION) expectedCount += (size * expectations[group]) / 2;
    const isFrequentPattern = size >= patternSize && !isContinuous[group];
    if (isFrequentPattern || size - 1 <= EXCESS_FACTOR * expectations[group]) return;
    isCopied[group] = 1;
    repeatCount += size - 1;
  });
  const minRepeatCount = expectedCount < SIGNIFICANCE_LEVEL ? 1 : EXCESS_FACTOR * (expectedCount + 1);
  return repeatCount >= minRepeatCount ? isCopied : undefined;
}

/**
 * The units that validation must not split: each group of copies, and each other row by itself. Undefined if there are
 * no copies. `partition` is the result of `groupIdenticalRows`, and `isCopied` that of `findCopiedGroups`.
 */
export function groupCopiedRows(
  rows: RowCollection,
  partition: RowPartition = groupIdenticalRows(rows),
  isCopied: Uint8Array | undefined = findCopiedGroups(rows, partition),
): RowPartition | undefined {
  if (!isCopied) return undefined;
  const groupIds = new Uint32Array(partition.groupIds.length);
  const firstRows: number[] = [];
  partition.groupIds.forEach((group, row) => {
    const firstRow = isCopied[group] ? partition.firstRows[group] : row;
    groupIds[row] = firstRow === row ? firstRows.push(row) - 1 : groupIds[firstRow];
  });
  return { groupIds, firstRows: Uint32Array.from(firstRows) };
}
