// An inverted index of one metadata path: for each value, the rows that have it. Rows are only ever appended.
import { compareStrings, type JsonValue, toCanonicalJson } from "../json";
import { type FieldCondition, getPathValues, type OrderedValue, type RangeOperator } from "./condition";

/** A lone row is stored without an array, since many fields have a distinct value in every record. */
type Postings = number | number[];

function compareValues(a: OrderedValue, b: OrderedValue): number {
  return typeof a === "string" ? compareStrings(a, b as string) : Number(a) - Number(b);
}

/** The rows of each value at one path. */
export class FieldIndex {
  /** The number of rows that have been appended or skipped. */
  rowCount = 0;
  private readonly keys: readonly string[];
  private readonly presentRows: number[] = [];
  private readonly scalarPostings = new Map<OrderedValue | null, Postings>();
  /** Arrays and objects, by their canonical JSON. */
  private readonly compositePostings = new Map<string, Postings>();
  /** The distinct values of each `typeof`. They are sorted when a range needs them. */
  private readonly distinctValues = new Map<string, { values: OrderedValue[]; isSorted: boolean }>();

  constructor(path: string) {
    this.keys = path.split(".");
  }

  /** Indexes the next row. `metadataText` is undefined for a deleted one. */
  append(metadataText: string | undefined): void {
    const row = this.rowCount++;
    const values = metadataText === undefined ? [] : getPathValues(JSON.parse(metadataText), this.keys);
    if (values.length > 0) this.presentRows.push(row);
    for (const value of values) {
      this.addPosting(value, row);
      if (Array.isArray(value)) for (const element of value) this.addPosting(element, row);
    }
  }

  /** Sets, in the bitset `words`, the rows that satisfy `condition`. */
  markMatches(condition: FieldCondition, words: Uint32Array): void {
    if (condition.type === "exists") markRows(this.presentRows, words);
    else {
      const values = condition.type === "in" ? condition.values : this.findRange(condition.operator, condition.bound);
      for (const value of values) {
        const [postingsByKey, key] = this.locatePostings(value);
        markRows(postingsByKey.get(key) ?? [], words);
      }
    }
  }

  private locatePostings(value: JsonValue): [Map<unknown, Postings>, unknown] {
    const isComposite = typeof value === "object" && value !== null;
    return isComposite ? [this.compositePostings, toCanonicalJson(value)] : [this.scalarPostings, value];
  }

  private addPosting(value: JsonValue, row: number): void {
    const [postingsByKey, key] = this.locatePostings(value);
    const postings = postingsByKey.get(key);
    if (Array.isArray(postings)) postings.push(row);
    else postingsByKey.set(key, postings === undefined ? row : [postings, row]);
    if (postings !== undefined || typeof value === "object") return;
    const distinct = this.distinctValues.get(typeof value) ?? { values: [], isSorted: false };
    distinct.values.push(value);
    distinct.isSorted = false;
    this.distinctValues.set(typeof value, distinct);
  }

  private findRange(operator: RangeOperator, bound: OrderedValue): OrderedValue[] {
    const distinct = this.distinctValues.get(typeof bound);
    if (!distinct) return [];
    if (!distinct.isSorted) {
      // A typed array sorts numbers several times faster than a comparator does.
      distinct.values =
        typeof bound === "number"
          ? Array.from(new Float64Array(distinct.values as number[]).sort())
          : distinct.values.sort(compareValues);
      distinct.isSorted = true;
    }
    const { values } = distinct;
    const isBoundInLowerPart = operator === "$gt" || operator === "$lte";
    let [low, high] = [0, values.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const order = compareValues(values[middle], bound);
      if (order < 0 || (order === 0 && isBoundInLowerPart)) low = middle + 1;
      else high = middle;
    }
    return operator.startsWith("$gt") ? values.slice(low) : values.slice(0, low);
  }
}

function markRows(postings: Postings, words: Uint32Array): void {
  if (typeof postings === "number") words[postings >>> 5] |= 1 << postings;
  else for (const row of postings) words[row >>> 5] |= 1 << row;
}
