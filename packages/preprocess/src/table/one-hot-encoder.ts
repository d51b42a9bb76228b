import { checkChoice, checkInteger, createMatrix, MAX_COLS, type Matrix } from "@knnkit/core";
import { checkNoOptions, createRangeError, formatLocation, formatValue } from "@knnkit/core/internal";
import { BaseTransformer, checkNonEmpty } from "../base-transformer";
import type { SavedOneHotEncoder } from "../serialization/schema";
import { migrateOneHotEncoderV1, type OneHotEncoderV1 } from "../serialization/v1/transformers";
import {
  type Category,
  type CellRows,
  compareCategories,
  countUnknownCategories,
  getCategoryIndices,
  rankCategories,
  readCellColumns,
  validateCategories,
} from "./cells";
import { concealCategories } from "./conceal-categories";

/** The options of `OneHotEncoder`. */
export interface OneHotEncoderOptions {
  /** The result for a category that is not in `categories`: all zeros, or an error. Default: "zeros". */
  readonly unknown?: "zeros" | "error";
  /** The maximum number of categories in a column. The most frequent ones are kept. Default: all. */
  readonly maxCategories?: number;
}

/** The categories of each input column. */
export type CategoryLists = readonly (readonly Category[])[];

/** Encodes each category of each column as a column of 0 and 1. A missing cell is a category too. */
export class OneHotEncoder extends BaseTransformer<
  CellRows,
  Matrix<Float64Array>,
  Required<OneHotEncoderOptions>,
  CategoryLists
> {
  /** The name under which the class is saved. */
  static override readonly kind = "OneHotEncoder";

  constructor(options: OneHotEncoderOptions = {}) {
    super(options, { unknown: "zeros", maxCategories: Number.MAX_SAFE_INTEGER });
    checkChoice("unknown", this.options.unknown, ["zeros", "error"]);
    checkInteger("maxCategories", this.options.maxCategories, 1);
  }

  /** The categories of each input column, in the order of the output's columns. */
  get categories(): Category[][] {
    return this.getFittedState().map((categories) => [...categories]);
  }

  /** Returns the encoded rows. */
  transform(rows: CellRows, ...extraArguments: never[]): Matrix<Float64Array> {
    checkNoOptions("transform", extraArguments);
    const lists = this.getFittedState();
    const columns = readCellColumns(rows, lists.length);
    const output = createMatrix(rows.length, countCategories(lists));
    let firstColumn = 0;
    lists.forEach((categories, column) => {
      const row = writeOneHot(columns[column], categories, output, firstColumn);
      if (row >= 0 && this.options.unknown === "error") {
        throw createRangeError(
          "unknown-category",
          (location) =>
            `${formatLocation(location)} must be a fitted category; got ${formatValue(columns[column][row])}`,
          { parameter: "rows", row, column },
        );
      }
      firstColumn += categories.length;
    });
    return output;
  }

  /** Counts the distinct unknown categories of `rows`, in the columns that are below `maxCategories`. @hidden */
  countUnknown(rows: CellRows): number {
    const lists = this.getFittedState();
    return readCellColumns(rows, lists.length).reduce(
      (sum, cells, j) =>
        sum + (lists[j].length < this.options.maxCategories ? countUnknownCategories(cells, lists[j]) : 0),
      0,
    );
  }

  /** Copies training rows, with digests of the categories beyond `maxCategories`. @hidden */
  concealInput(rows: CellRows): object[] {
    return concealCategories(rows, Object.keys(this.getFittedState()), this.options.maxCategories);
  }

  protected fitState(rows: CellRows): CategoryLists {
    const columns = readCellColumns(rows);
    checkNonEmpty({ rows: rows.length }, "rows");
    const { maxCategories } = this.options;
    const lists = columns.map((cells) => rankCategories(cells).slice(0, maxCategories).sort(compareCategories));
    checkInteger("the number of categories", countCategories(lists), 1, MAX_COLS, "set maxCategories");
    return lists;
  }

  protected static override migrateStateV1(state: OneHotEncoderV1): SavedOneHotEncoder {
    return migrateOneHotEncoderV1(state);
  }

  protected serializeState(categories: CategoryLists): SavedOneHotEncoder {
    return { categories };
  }

  protected deserializeState(saved: SavedOneHotEncoder): CategoryLists {
    const lists = saved.categories.map((categories) => validateCategories(categories));
    checkInteger("the number of categories", countCategories(lists), 1, MAX_COLS);
    return lists;
  }
}

function countCategories(lists: CategoryLists): number {
  return lists.reduce((sum, { length }) => sum + length, 0);
}

/** Writes each cell's one-hot code from `firstColumn` on. Returns the first row whose category is unknown, or −1. */
export function writeOneHot(
  cells: readonly Category[],
  categories: readonly Category[],
  { data, cols }: Matrix,
  firstColumn: number,
): number {
  const indices = getCategoryIndices(categories);
  let unknownRow = -1;
  for (let row = cells.length - 1; row >= 0; row--) {
    const index = indices.get(cells[row]);
    if (index === undefined) unknownRow = row;
    else data[row * cols + firstColumn + index] = 1;
  }
  return unknownRow;
}
