// What a model knows of its training table.
import type { Task } from "@knnkit/core";
import type { CellConventions } from "./conventions";
import type { DatePart } from "./date-parts";

/** The types of feature columns. */
export const FEATURE_TYPES = ["number", "date", "category"] as const;

/** One of `FEATURE_TYPES`. */
export type FeatureType = (typeof FEATURE_TYPES)[number];

/** How a feature is derived from a column: as a part of its dates, its times in hours, or an element of its vectors. */
export type FeatureSource =
  | { readonly column: string; readonly part: DatePart | "hours" }
  | { readonly column: string; readonly part: "element"; readonly index: number; readonly length: number };

/** A feature, with the values that it had in training. Without a `source`, it is the column `name`. */
export type FeatureSchema = { readonly source?: FeatureSource } & (
  | {
      readonly name: string;
      readonly type: "number" | "date";
      /** The minimum and the maximum, for dates in days since 1970. */
      readonly range: readonly [number, number];
    }
  | { readonly name: string; readonly type: "category"; readonly categories: readonly string[] }
);

/** The column to predict. */
export interface TargetSchema {
  readonly name: string;
  readonly task: Task;
  /** The JavaScript type of its values. Classes that are numbers are compared as numbers, so that 1.0 equals 1. */
  readonly valueType: "string" | "number" | "boolean";
  /** Whether NA is a class, and not a missing value. */
  readonly hasNaClass?: boolean;
}

/** The columns of a training table. */
export interface TableSchema {
  readonly target: TargetSchema;
  /** Absent in a model from format 1. */
  readonly conventions?: CellConventions;
  /** The names of all columns, by which those of a table without a header are identified. */
  readonly columnNames: readonly string[];
  /** The feature columns, in the order of a `FeatureRow`. */
  readonly features: readonly FeatureSchema[];
}
