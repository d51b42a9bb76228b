// The options of table models, and their validation.
import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  type OnProgress,
  type Task,
} from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { DateOrder, DecimalMark } from "@knnkit/datasets/csv";
import { DATE_ORDERS, DECIMAL_MARKS } from "@knnkit/datasets/internal";
import type { SearchExecutor } from "@knnkit/indexes";

/** The allowed values of each option that is one of several names. */
export const OPTION_CHOICES = {
  task: ["classification", "regression"],
  weights: ["uniform", "distance", "gaussian"],
  metric: ["euclidean", "manhattan", "chebyshev", "cosine", "mahalanobis"],
  scale: ["standard", "rank", "minmax", "robust", "none"],
  impute: ["median", "mean", "mode"],
  scoring: ["nested", "holdout"],
  validation: ["shuffled", "grouped", "time"],
  decimal: DECIMAL_MARKS as readonly DecimalMark[],
  dateOrder: DATE_ORDERS as readonly DateOrder[],
} as const;

/** An allowed value of the option `Name`. */
export type OptionChoice<Name extends keyof typeof OPTION_CHOICES> = (typeof OPTION_CHOICES)[Name][number];

/** Columns, each by name or by its number from 1 as a string. One string may list several, separated by commas. */
export type ColumnList = string | readonly string[];

/** How cells that are strings are parsed. An option is needed only if the cells are ambiguous. */
export interface CellOptions {
  /** The decimal mark of numbers. */
  readonly decimal?: DecimalMark;
  /** Whether 01/02/2024 starts with the day or with the month. */
  readonly dateOrder?: DateOrder;
  /** The markers of a missing value besides "", in place of the defaults such as "NA". A model remembers them. */
  readonly na?: string | readonly string[];
}

/** Where searches run. */
export interface ExecutionOptions {
  /** A `WorkerPool`, or any other `SearchExecutor`. Default: the calling thread. */
  readonly pool?: SearchExecutor;
  /** Rejects the call with the signal's reason, and stops the work. */
  readonly signal?: AbortSignal;
}

/** The roles and types of the columns. Those that are not given are inferred. */
export interface SchemaOptions extends CellOptions {
  /** The column to predict. */
  readonly target: string;
  /** Whether the target holds classes or numbers. */
  readonly task?: Task;
  /** A column whose equal values, such as a patient's id, mark rows that are held out together. */
  readonly group?: string;
  /** Columns to exclude. */
  readonly ignore?: ColumnList;
  /** Columns to use as numbers. */
  readonly number?: ColumnList;
  /** Columns to use as categories. */
  readonly category?: ColumnList;
  /** Columns to use as dates. */
  readonly date?: ColumnList;
}

/** Fixed hyperparameters, and the folds on which the others are tuned. */
export interface TuningOptions extends ExecutionOptions {
  /** Whether to blend learned metrics and local fits. Default: true for 50 rows or more, unless a plain k-NN option, from `k` to `columnWeights`, is given. */
  readonly blend?: boolean;
  /** The number of neighbors. */
  readonly k?: number;
  /** How the neighbors' votes are weighted. */
  readonly weights?: OptionChoice<"weights">;
  /** The distance between encoded rows. */
  readonly metric?: OptionChoice<"metric">;
  /** How numbers are scaled. */
  readonly scale?: OptionChoice<"scale">;
  /** Whether a weight is learned for each column. */
  readonly columnWeights?: boolean;
  /** What replaces a missing number or date. Default: "median". */
  readonly impute?: OptionChoice<"impute">;
  /** Gives every class the same total weight, in the vote and in tuning. Default: false. */
  readonly balanced?: boolean;
  /** The number of cross-validation folds. Default: 5. */
  readonly folds?: number;
  /** Seeds the shuffle of the folds. Default: 0. */
  readonly seed?: number;
}

/** The options of `trainTableModel`. */
export interface TrainTableOptions extends SchemaOptions, TuningOptions {
  /** How the scored rows are kept from tuning. Default: "nested" up to 1,000 rows, and otherwise "holdout". */
  readonly scoring?: OptionChoice<"scoring">;
  /** How rows are held out: at random, in groups, or forward in time. Default: detected from the table. */
  readonly validation?: OptionChoice<"validation">;
  /** A column of dates or numbers by which validation goes forward in time. */
  readonly time?: string;
  /** Called with `{ done, total }`, in tuning stages. */
  readonly onProgress?: OnProgress;
}

/** The options of a model's `predict` and `explain`. */
export interface TablePredictOptions extends CellOptions {
  /** For regression: adds an interval that covers this fraction of new rows, such as 0.9. */
  readonly interval?: number;
}

/** The name of an option of any function. */
export type OptionName = keyof (TrainTableOptions & TablePredictOptions);
type OptionCheck = (name: string, value: unknown) => unknown;

function createTypeCheck(expectation: string, isValid: (value: unknown) => boolean): OptionCheck {
  return (name, value) => {
    if (!isValid(value)) throw createValueError(name, expectation, value);
  };
}

const isString = (value: unknown): boolean => typeof value === "string";
const checkColumnName = createTypeCheck("the name of a column", isString);
const checkColumnList = createTypeCheck("a column name or an array of them", (value) => [value].flat().every(isString));
const checkNamedChoice: OptionCheck = (name, value) =>
  checkChoice(name, value, OPTION_CHOICES[name as keyof typeof OPTION_CHOICES]);

const OPTION_CHECKS: Record<OptionName, OptionCheck> = {
  target: checkColumnName,
  task: checkNamedChoice,
  group: checkColumnName,
  ignore: checkColumnList,
  number: checkColumnList,
  category: checkColumnList,
  date: checkColumnList,
  decimal: checkNamedChoice,
  dateOrder: checkNamedChoice,
  na: createTypeCheck("a string or an array of them", (value) => [value].flat().every(isString)),
  k: (name, value) => checkInteger(name, value, 1),
  weights: checkNamedChoice,
  metric: checkNamedChoice,
  scale: checkNamedChoice,
  columnWeights: checkBoolean,
  impute: checkNamedChoice,
  balanced: checkBoolean,
  folds: (name, value) => checkInteger(name, value, 2),
  seed: (name, value) => checkInteger(name, value, 0, Number.MAX_SAFE_INTEGER),
  scoring: checkNamedChoice,
  validation: checkNamedChoice,
  time: checkColumnName,
  blend: checkBoolean,
  pool: createTypeCheck(
    "a WorkerPool or another SearchExecutor",
    (value) => typeof Object(value).searchBatch === "function",
  ),
  signal: createTypeCheck("an AbortSignal", (value) => typeof Object(value).throwIfAborted === "function"),
  onProgress: checkFunction,
  interval: (name, value) => checkNumber(name, value, 0, 1),
};

/** Validates the options of the function `owner`, which takes those in `names`. Default: every training option. */
export function checkTableOptions(
  owner: string,
  options: Partial<TrainTableOptions & TablePredictOptions>,
  names: readonly OptionName[] = Object.keys(OPTION_CHECKS).filter((name) => name !== "interval") as OptionName[],
): void {
  checkOptions(owner, options, names);
  for (const name of names) if (options[name] !== undefined) OPTION_CHECKS[name](name, options[name]);
}
