import {
  checkBoolean,
  checkChoice,
  checkInteger,
  createMatrix,
  MAX_COLS,
  type Matrix,
  type TargetInput,
} from "@knnkit/core";
import {
  assertValidField,
  checkNoOptions,
  createValueError,
  deserializeEstimator,
  formatValue,
  type LoadContext,
  migrateNestedEstimatorV1,
  validateUniqueStrings,
} from "@knnkit/core/internal";
import { BaseTransformer, checkNonEmpty } from "../base-transformer";
import { MinMaxScaler, RobustScaler, StandardScaler } from "../scale/affine";
import { RankScaler } from "../scale/rank";
import type { SavedTableEncoder } from "../serialization/schema";
import { migrateTableEncoderV1, type TableEncoderV1 } from "../serialization/v1/transformers";
import { digestCategory, HASH_WIDTH, writeHashCodes } from "./category-hashing";
import {
  type Category,
  checkEntries,
  compareCategories,
  countUnknownCategories,
  getCategoryIndices,
  rankCategories,
  readCell,
  validateCategories,
} from "./cells";
import { concealCategories } from "./conceal-categories";
import { writeOneHot } from "./one-hot-encoder";
import {
  type ColumnType,
  checkColumnsPresent,
  inferColumnType,
  isTargetColumn,
  listColumnNames,
  readColumn,
  readNumericColumns,
} from "./records";
import {
  deserializeImputer,
  fitImputer,
  type ImputerState,
  imputeMissingValues,
  STRATEGIES,
  type Strategy,
  serializeImputer,
} from "./simple-imputer";

const SCALINGS = ["standard", "minmax", "robust", "rank", "none"] as const;
const SCALERS = { standard: StandardScaler, minmax: MinMaxScaler, robust: RobustScaler, rank: RankScaler };
/** With `maxCategories: "auto"`, the categories of a column beyond this count are hashed. */
const MAX_ONE_HOT_COUNT = 100;

type Scaler = StandardScaler | MinMaxScaler | RobustScaler | RankScaler;

/** The options of `TableEncoder`. */
export interface TableEncoderOptions {
  /** The columns to use, by name or with their types. Default: "all", the keys of the fitted records but the target. */
  readonly columns?: "all" | readonly string[] | Readonly<Record<string, ColumnType | "auto">>;
  /** The statistic that replaces a missing number. Default: "median". */
  readonly impute?: Strategy;
  /** The scaling of numeric columns. Default: "standard". */
  readonly scale?: (typeof SCALINGS)[number];
  /** Adds a column of 0 and 1 for each numeric column that had a missing cell when fitted. Default: false. */
  readonly indicators?: boolean;
  /**
   * Encodes only this many of each column's most frequent categories; the others, like unseen ones, give zeros.
   * Default: "auto", which one-hot encodes 100 and gives each of the others its own code in 32 further columns.
   */
  readonly maxCategories?: number | "auto";
}

/** The source of one output column. */
export type TableFeature =
  | { readonly column: string; readonly kind: "number" | "indicator" | "hash" }
  | { readonly column: string; readonly kind: "category"; readonly category: Category };

/** A categorical column: its one-hot encoded categories, and the digests of its hashed ones. */
export interface CategoricalColumn {
  readonly name: string;
  readonly categories: readonly Category[];
  readonly hashedCategories: readonly Category[];
}

/** The fitted state of a `TableEncoder`. */
export interface TableEncoderState {
  readonly numericColumns: readonly string[];
  readonly categoricalColumns: readonly CategoricalColumn[];
  /** The columns that every fitted record had a key for. */
  readonly requiredColumns: readonly string[];
  readonly imputer: ImputerState;
  readonly scaler: Scaler | undefined;
}

/** Converts records with numeric, categorical and missing cells to points: numbers, then indicators, then categories. */
export class TableEncoder extends BaseTransformer<
  readonly object[],
  Matrix<Float64Array>,
  Required<TableEncoderOptions>,
  TableEncoderState
> {
  /** The name under which the class is saved. */
  static override readonly kind = "TableEncoder";

  constructor(options: TableEncoderOptions = {}) {
    super(options, { columns: "all", impute: "median", scale: "standard", indicators: false, maxCategories: "auto" });
    const { impute, scale, indicators, maxCategories } = this.options;
    for (const [name, type] of this.listDeclaredColumns([])) {
      checkChoice(`columns[${formatValue(name)}]`, type, ["number", "category", "auto"]);
    }
    checkChoice("impute", impute, STRATEGIES);
    checkChoice("scale", scale, SCALINGS);
    checkBoolean("indicators", indicators);
    if (maxCategories !== "auto") checkInteger("maxCategories", maxCategories, 1, Infinity, 'or "auto"');
  }

  /** The source of each output column. */
  get features(): TableFeature[] {
    const { numericColumns, categoricalColumns, imputer } = this.getFittedState();
    return [
      ...numericColumns.map((column): TableFeature => ({ column, kind: "number" })),
      ...Array.from(imputer.indicatorColumns, (j): TableFeature => ({ column: numericColumns[j], kind: "indicator" })),
      ...categoricalColumns.flatMap((source) =>
        Array.from({ length: getEncodedWidth(source) }, (_, j): TableFeature => {
          const { name: column, categories } = source;
          return j < categories.length
            ? { column, kind: "category", category: categories[j] }
            : { column, kind: "hash" };
        }),
      ),
    ];
  }

  /** Returns the records as points. Columns are matched by name, and other keys are ignored. */
  transform(records: readonly object[], ...extraArguments: never[]): Matrix<Float64Array> {
    checkNoOptions("transform", extraArguments);
    const state = this.getFittedState();
    const { numericColumns, categoricalColumns, requiredColumns, imputer, scaler } = state;
    checkEntries("records", records, "object");
    if (records.length > 0) checkColumnsPresent(records, requiredColumns);
    const numbers = readNumericColumns(records, numericColumns);
    const imputed = imputeWithoutIndicators(numbers, imputer);
    const { data } = scaler?.transform(imputed) ?? imputed;
    const output = createMatrix(records.length, countOutputColumns(state));
    for (let row = 0; row < records.length; row++) {
      const offset = row * numbers.cols;
      let index = row * output.cols;
      for (let j = 0; j < numbers.cols; j++) output.data[index++] = data[offset + j];
      for (const j of imputer.indicatorColumns) output.data[index++] = Number(Number.isNaN(numbers.data[offset + j]));
    }
    let firstColumn = numericColumns.length + imputer.indicatorColumns.length;
    for (const column of categoricalColumns) {
      const { name, categories, hashedCategories } = column;
      const cells = readColumn(records, name);
      writeOneHot(cells, categories, output, firstColumn);
      if (hashedCategories.length > 0) writeHashCodes(cells, hashedCategories, output, firstColumn + categories.length);
      firstColumn += getEncodedWidth(column);
    }
    return output;
  }

  /** Counts the distinct unknown categories of `records`, in the columns that are below `maxCategories`. @hidden */
  countUnknown(records: readonly object[]): number {
    checkEntries("records", records, "object");
    return this.getFittedState()
      .categoricalColumns.filter(({ categories }) => categories.length !== this.options.maxCategories)
      .reduce((sum, { name, categories, hashedCategories }) => {
        const indices = getCategoryIndices(categories);
        const otherCells = readColumn(records, name).filter((cell) => !indices.has(cell));
        return sum + countUnknownCategories(otherCells.map(digestCategory), hashedCategories);
      }, 0);
  }

  /** Copies training records, with only the fields that a fit reads. It validates those. @hidden */
  copyInput(records: readonly object[]): object[] {
    const names =
      this.options.columns === "all" ? undefined : new Set(this.listDeclaredColumns([]).map(([name]) => name));
    return records.map((record, row) => {
      const entries = Object.entries(record).filter(([name]) => !names || names.has(name));
      for (const [name, cell] of entries) readCell(cell, "records", row, name);
      return Object.fromEntries(entries);
    });
  }

  /** Copies training records, with digests of the categories that have no column of their own. @hidden */
  concealInput(records: readonly object[]): object[] {
    const names = this.getFittedState().categoricalColumns.map(({ name }) => name);
    return concealCategories(records, names, getMaxOneHotCount(this.options.maxCategories));
  }

  protected fitState(records: readonly object[], labels: TargetInput | undefined): TableEncoderState {
    const { impute, scale, indicators, maxCategories } = this.options;
    checkEntries("records", records, "object");
    checkNonEmpty({ rows: records.length }, "records");
    const declaredColumns = this.listDeclaredColumns(records, labels);
    const names = declaredColumns.map(([name]) => name);
    checkColumnsPresent(records, names);
    const numericColumns: string[] = [];
    const categoricalColumns: CategoricalColumn[] = [];
    for (const [name, type] of declaredColumns) {
      const cells = type === "number" ? [] : readColumn(records, name);
      if ((type === "auto" ? inferColumnType(cells) : type) === "number") numericColumns.push(name);
      else categoricalColumns.push(fitCategoricalColumn(name, cells, maxCategories));
    }
    const numbers = readNumericColumns(records, numericColumns);
    const imputer = fitImputer(numbers, impute, indicators);
    const scaler =
      scale === "none" || numbers.cols === 0
        ? undefined
        : new SCALERS[scale]().fit(imputeWithoutIndicators(numbers, imputer));
    const requiredColumns = names.filter((name) => records.every((record) => Object.hasOwn(record, name)));
    return checkOutputWidth({ numericColumns, categoricalColumns, requiredColumns, imputer, scaler });
  }

  protected static override migrateStateV1(state: TableEncoderV1, context: LoadContext): SavedTableEncoder {
    return migrateTableEncoderV1(state, (scaler) => migrateNestedEstimatorV1(scaler, Object.values(SCALERS), context));
  }

  protected serializeState(state: TableEncoderState): SavedTableEncoder {
    return {
      numericColumns: state.numericColumns,
      categoricalColumns: state.categoricalColumns.map(({ name, categories, hashedCategories }) => ({
        name,
        categories,
        hashedCategories,
      })),
      requiredColumns: state.requiredColumns,
      imputer: serializeImputer(state.imputer),
      scaler: state.scaler?.serialize(),
    };
  }

  protected deserializeState(saved: SavedTableEncoder, context: LoadContext): TableEncoderState {
    const numericColumns = validateUniqueStrings("numericColumns", saved.numericColumns);
    const categoricalColumns = saved.categoricalColumns.map(({ name, categories, hashedCategories }) => ({
      name,
      categories: validateCategories(categories),
      hashedCategories: validateCategories(hashedCategories, 0),
    }));
    const names = new Set(
      validateUniqueStrings("the column list", [...numericColumns, ...categoricalColumns.map(({ name }) => name)]),
    );
    const requiredColumns = validateUniqueStrings("requiredColumns", saved.requiredColumns);
    assertValidField(names.isSupersetOf(new Set(requiredColumns)), "requiredColumns");
    const scaler =
      saved.scaler === undefined
        ? undefined
        : deserializeEstimator<Scaler>(saved.scaler, Object.values(SCALERS), context);
    // Throws unless the scaler was fitted to this column count.
    scaler?.transform(createMatrix(0, checkInteger("the number of scaled columns", numericColumns.length, 1)));
    const imputer = deserializeImputer(saved.imputer, numericColumns.length);
    return checkOutputWidth({ numericColumns, categoricalColumns, requiredColumns, imputer, scaler });
  }

  private listDeclaredColumns(records: readonly object[], labels?: TargetInput): [string, ColumnType | "auto"][] {
    const { columns } = this.options;
    if (columns === "all") {
      const names = listColumnNames(records);
      const featureNames = names.filter((name) => !isTargetColumn(records, name, labels));
      return (featureNames.length > 0 ? featureNames : names).map((name) => [name, "auto"]);
    }
    if (typeof columns !== "object" || columns === null) {
      throw createValueError("columns", '"all", an array of names or an object of types', columns);
    }
    if (!Array.isArray(columns)) return Object.entries(columns as Record<string, ColumnType>);
    checkEntries("columns", columns, "string");
    return Array.from(new Set(columns), (name) => [name, "auto"]);
  }
}

function getMaxOneHotCount(maxCategories: number | "auto"): number {
  return maxCategories === "auto" ? MAX_ONE_HOT_COUNT : maxCategories;
}

function fitCategoricalColumn(name: string, cells: Category[], maxCategories: number | "auto"): CategoricalColumn {
  const ranked = rankCategories(cells);
  const categories = ranked.slice(0, getMaxOneHotCount(maxCategories));
  const hashedCategories =
    maxCategories === "auto"
      ? [...new Set(ranked.slice(MAX_ONE_HOT_COUNT).map(digestCategory))].sort(compareCategories)
      : [];
  return { name, categories: categories.sort(compareCategories), hashedCategories };
}

function imputeWithoutIndicators(numbers: Matrix, { fillValues }: ImputerState): Matrix {
  return imputeMissingValues(numbers, { fillValues, indicatorColumns: new Uint32Array(0) });
}

function getEncodedWidth({ categories, hashedCategories }: CategoricalColumn): number {
  return categories.length + (hashedCategories.length > 0 ? HASH_WIDTH : 0);
}

function countOutputColumns({ numericColumns, imputer, categoricalColumns }: TableEncoderState): number {
  const numericWidth = numericColumns.length + imputer.indicatorColumns.length;
  return categoricalColumns.reduce((sum, column) => sum + getEncodedWidth(column), numericWidth);
}

function checkOutputWidth(state: TableEncoderState): TableEncoderState {
  checkInteger("the number of encoded columns", countOutputColumns(state), 1, MAX_COLS);
  return state;
}
