import type { Matrix, NumericTypedArray } from "@knnkit/core";

/** Points, each with a class or a target value. */
export interface LabeledPoints<Label, Data extends NumericTypedArray = NumericTypedArray> {
  /** One row for each sample. */
  readonly points: Matrix<Data>;
  /** Each row's class, or its target value in a regression set. */
  readonly labels: Label[];
}

/** A real data set. */
export interface Dataset<Label> extends LabeledPoints<Label, Float64Array> {
  /** The name of each column. */
  readonly features: string[];
  /** The authors of the data, and its license where one is stated. */
  readonly credit: string;
}

interface BundledDataset<Label> {
  readonly features: readonly string[];
  /** The numbers, or their JSON text, which is not parsed on import. */
  readonly values: readonly number[] | string;
  readonly labels: readonly Label[];
}

/** Returns a copy of a bundled data set, which the caller may mutate. */
export function createDataset<Label>(
  { features, values, labels }: BundledDataset<Label>,
  credit: string,
): Dataset<Label> {
  const numbers: readonly number[] = typeof values === "string" ? JSON.parse(values) : values;
  const points = { data: new Float64Array(numbers), rows: labels.length, cols: features.length };
  return { points, labels: [...labels], features: [...features], credit };
}
