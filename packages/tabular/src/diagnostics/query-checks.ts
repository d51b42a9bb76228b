// Detects new rows that differ from the training data.
import { getRowLocation } from "@knnkit/datasets/internal";
import type { FeatureValues } from "../schema/features";
import type { InputTable } from "../schema/input";
import type { FeatureSchema, TableSchema } from "../schema/schema";
import { createCategoryMatcher } from "../schema/spellings";
import type { Finding } from "./diagnostic";

/** A value is reported if it is outside the training range by more than this fraction of the range. */
const RANGE_MARGIN = 0.5;
/** Or if it is below this fraction of a positive minimum: a change of unit in a column that spans powers of ten. */
const MIN_FRACTION_OF_MINIMUM = 0.1;

type QueryFinding = Finding<
  | "spreadsheet-errors"
  | "unseen-category"
  | "number-out-of-range"
  | "date-out-of-range"
  | "date-past-range"
  | "out-of-distribution"
>;

/** A finding about the row at `rowIndex` of a batch. */
export interface RowFinding {
  readonly rowIndex: number;
  readonly finding: QueryFinding;
}

/** Checks the parsed `values` of a column, and appends to `findings`. */
export type ValueCheck = (
  values: FeatureValues,
  source: { table: InputTable; columnIndex: number },
  findings: RowFinding[],
) => void;

/** The check also replaces each value with its spelling in the training data, in place. */
function createCategoryCheck(column: string, categories: readonly string[]): ValueCheck {
  const matchCategory = createCategoryMatcher(categories);
  return (values, { table }, findings) => {
    for (let rowIndex = 0; rowIndex < values.length; rowIndex++) {
      const value = values[rowIndex] as string | null;
      if (value === null) continue;
      const category = matchCategory(value);
      if (category !== undefined) values[rowIndex] = category;
      else
        findings.push({
          rowIndex,
          finding: { code: "unseen-category", column, value, count: 1, ...getRowLocation(table, rowIndex) },
        });
    }
  };
}

/** Creates the check of a feature's new values. */
export function createValueCheck(feature: FeatureSchema): ValueCheck {
  if (feature.type === "category") return createCategoryCheck(feature.name, feature.categories);
  const { name: column, type, range } = feature;
  const [min, max] = range;
  const margin = RANGE_MARGIN * (max - min);
  const lowerBound = Math.max(min - margin, min > 0 && type === "number" ? MIN_FRACTION_OF_MINIMUM * min : -Infinity);
  return (values, { table, columnIndex }, findings) => {
    for (let rowIndex = 0; rowIndex < values.length; rowIndex++) {
      const value = values[rowIndex] as number;
      const isFar = value < lowerBound || value > max + margin;
      if (!(isFar || (type === "date" && value > max))) continue;
      const fields = { column, value: table.rows[rowIndex][columnIndex], count: 1, ...getRowLocation(table, rowIndex) };
      findings.push({
        rowIndex,
        finding:
          type === "date"
            ? { code: isFar ? "date-out-of-range" : "date-past-range", ...fields }
            : { code: "number-out-of-range", ...fields, range: [min, max] },
      });
    }
  };
}

/** Finds the rows of `table` whose nearest neighbor is farther than `threshold`. */
export function findDistantRows(table: InputTable, nearestDistances: Float64Array, threshold: number): RowFinding[] {
  const findings: RowFinding[] = [];
  for (let rowIndex = 0; rowIndex < table.rows.length; rowIndex++) {
    if (nearestDistances[rowIndex] > threshold)
      findings.push({
        rowIndex,
        finding: { code: "out-of-distribution", count: 1, ...getRowLocation(table, rowIndex) },
      });
  }
  return findings;
}

/** Merges the findings of any number of rows into one for each column and code, in constant memory. */
export class FindingCounter {
  /** For each feature, and then for whole rows: the first finding of each code, and the count. */
  private readonly counters: Map<string | undefined, Map<string, { first: QueryFinding; count: number }>>;

  constructor({ features }: TableSchema) {
    this.counters = new Map([...features.map(({ name }) => name), undefined].map((column) => [column, new Map()]));
  }

  /** Counts the findings of a batch. */
  addFindings(findings: readonly RowFinding[]): void {
    for (const { finding } of findings) {
      const counters = this.counters.get(finding.column);
      const counter = counters?.get(finding.code);
      if (counter) counter.count++;
      else counters?.set(finding.code, { first: finding, count: 1 });
    }
  }

  /** Returns the merged findings, in the order of the features. */
  listFindings(): Finding[] {
    return [...this.counters.values()].flatMap((counters) =>
      Array.from(counters.values(), ({ first, count }) => ({ ...first, count })),
    );
  }
}
