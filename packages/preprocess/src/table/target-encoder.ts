// Target encoding (Micci-Barreca, 2001): a category becomes the mean target of its rows, shrunk toward the overall mean.
// An encoding that includes a row's own target leaks it, so `fitTransform` encodes each fold from the other folds.
import {
  checkChoice,
  checkInteger,
  checkNumber,
  createMatrix,
  createRandom,
  type Label,
  MAX_COLS,
  type Matrix,
  type TargetInput,
  type Task,
} from "@knnkit/core";
import {
  assertValidField,
  checkNoOptions,
  createRangeError,
  DEFAULT_SEED,
  encodeLabels,
  getCanonicalOrder,
  groupCopiedRows,
  isLabel,
  validateFloat64Array,
} from "@knnkit/core/internal";
import { BaseTransformer, checkNonEmpty, type Labels, TASKS, type TransformerFitOptions } from "../base-transformer";
import type { SavedTargetEncoder } from "../serialization/schema";
import { readTargets, resolveTask, type Targets } from "../targets";
import {
  type Category,
  type CellRows,
  compareCategories,
  countUnknownCategories,
  getCategoryIndices,
  readCellColumns,
  validateCategories,
} from "./cells";

/** The options of `TargetEncoder`. */
export interface TargetEncoderOptions {
  /** The weight of the overall mean in each encoding, in rows. Default: 10. */
  readonly smoothing?: number;
  /** The number of folds of `fitTransform`. Default: 5. */
  readonly folds?: number;
  /** Whether the targets are classes or numbers. Default: "auto", the task of a pipeline's model, or else classification. */
  readonly task?: Task | "auto";
  /** The seed of the folds. */
  readonly seed?: number;
}

/** The options of `TargetEncoder.fitTransform`. */
export interface TargetEncoderFitOptions extends TransformerFitOptions {
  /**
   * An identifier for each row. Rows with the same one, such as those of one patient, are in the same fold.
   * Default: identical rows, unless they repeat by chance.
   */
  readonly groups?: Labels;
}

/** The fitted state of a `TargetEncoder`. */
export interface TargetEncoderState {
  readonly classes: readonly Label[];
  /** The overall mean of each output: of the target, of the second of two classes, or else of each class. */
  readonly prior: Float64Array;
  /** For each input column, a row of `encodings` for each category. */
  readonly columns: readonly { readonly categories: readonly Category[]; readonly encodings: Float64Array }[];
}

/** Validated training data. */
interface TrainingData {
  readonly targets: Targets;
  readonly categoryLists: readonly (readonly Category[])[];
  /** Each cell's index in its column's list. */
  readonly codes: Matrix<Uint32Array>;
  /** The row indices in canonical order, in which sums do not depend on the row order. */
  readonly order: Uint32Array;
}

/** Encodes each category by the mean target, or the class frequencies, of the training rows that have it. */
export class TargetEncoder extends BaseTransformer<
  CellRows,
  Matrix<Float64Array>,
  Required<TargetEncoderOptions>,
  TargetEncoderState
> {
  /** The name under which the class is saved. */
  static override readonly kind = "TargetEncoder";

  constructor(options: TargetEncoderOptions = {}) {
    super(options, { smoothing: 10, folds: 5, task: "auto", seed: DEFAULT_SEED });
    checkNumber("smoothing", this.options.smoothing, 0);
    checkInteger("folds", this.options.folds, 2, 100);
    checkChoice("task", this.options.task, [...TASKS, "auto"]);
    createRandom(this.options.seed);
  }

  override get isSupervised(): boolean {
    return true;
  }

  /** The classes, ascending; none for regression. Two give one output a column, for the second; more give one each. */
  get classes(): Label[] {
    return [...this.getFittedState().classes];
  }

  /** The categories of each input column. */
  get categories(): Category[][] {
    return this.getFittedState().columns.map(({ categories }) => [...categories]);
  }

  /** Encodes new rows. An unseen category gets the overall mean. */
  transform(rows: CellRows, ...extraArguments: never[]): Matrix<Float64Array> {
    checkNoOptions("transform", extraArguments);
    const { prior, columns } = this.getFittedState();
    const cellColumns = readCellColumns(rows, columns.length);
    const width = prior.length;
    const output = createMatrix(rows.length, columns.length * width);
    columns.forEach(({ categories, encodings }, column) => {
      const indices = getCategoryIndices(categories);
      cellColumns[column].forEach((cell, row) => {
        const code = indices.get(cell);
        const offset = row * output.cols + column * width;
        for (let j = 0; j < width; j++)
          output.data[offset + j] = code === undefined ? prior[j] : encodings[code * width + j];
      });
    });
    return output;
  }

  /** Fits the rows, and encodes each from the folds that do not contain it. */
  override fitTransform(
    rows: CellRows,
    labels?: TargetInput,
    options: TargetEncoderFitOptions = {},
  ): Matrix<Float64Array> {
    const { groups, ...fitOptions } = options;
    const data = this.readTrainingData(rows, labels, this.checkFitArguments(labels, fitOptions));
    const folds = this.assignFolds(data, groups);
    const state = this.computeState(data, data.order);
    const width = state.prior.length;
    const { codes } = data;
    const output = createMatrix(codes.rows, codes.cols * width);
    for (let fold = 0; fold < this.options.folds; fold++) {
      const { columns } = this.computeState(
        data,
        data.order.filter((row) => folds[row] !== fold),
      );
      for (const row of data.order.filter((row) => folds[row] === fold)) {
        for (let column = 0, cell = row * codes.cols; column < codes.cols; column++, cell++) {
          const { encodings } = columns[column];
          for (let j = 0; j < width; j++) output.data[cell * width + j] = encodings[codes.data[cell] * width + j];
        }
      }
    }
    this.state = state;
    return output;
  }

  /** Counts the distinct unknown categories of `rows`. @hidden */
  countUnknown(rows: CellRows): number {
    const { columns } = this.getFittedState();
    const cellColumns = readCellColumns(rows, columns.length);
    return columns.reduce((sum, { categories }, j) => sum + countUnknownCategories(cellColumns[j], categories), 0);
  }

  protected fitState(rows: CellRows, labels: TargetInput | undefined, task: Task | undefined): TargetEncoderState {
    const data = this.readTrainingData(rows, labels, task);
    return this.computeState(data, data.order);
  }

  protected serializeState({ classes, prior, columns }: TargetEncoderState): SavedTargetEncoder {
    return { classes, prior, columns: columns.map(({ categories, encodings }) => ({ categories, encodings })) };
  }

  protected deserializeState({ classes, prior, columns }: SavedTargetEncoder): TargetEncoderState {
    assertValidField(Array.isArray(classes) && classes.every(isLabel), "classes");
    const width = countOutputs(classes);
    checkInteger("the number of encoded columns", columns.length * width, 1, MAX_COLS);
    return {
      classes,
      prior: validateFloat64Array("prior", prior, width),
      columns: columns.map(({ categories, encodings }) => ({
        categories: validateCategories(categories),
        encodings: validateFloat64Array("encodings", encodings, categories.length * width),
      })),
    };
  }

  private readTrainingData(rows: CellRows, labels: TargetInput | undefined, task: Task | undefined): TrainingData {
    const cellColumns = readCellColumns(rows);
    const cols = cellColumns.length;
    const codes = checkNonEmpty({ data: new Uint32Array(rows.length * cols), rows: rows.length, cols }, "rows");
    const targets = readTargets(labels, rows.length, resolveTask(this.options.task, task));
    checkInteger("the number of encoded columns", cols * countOutputs(targets.classes), 1, MAX_COLS);
    const categoryLists = cellColumns.map((cells, column) => {
      const categories = [...new Set(cells)].sort(compareCategories);
      const indices = getCategoryIndices(categories);
      for (let row = 0; row < cells.length; row++) codes.data[row * cols + column] = indices.get(cells[row]) as number;
      return categories;
    });
    const order = getCanonicalOrder(codes, { data: targets.values, rows: rows.length, cols: 1 });
    return { targets, categoryLists, codes, order };
  }

  /** Returns the fold of each row. Groups are assigned in turn, in a random order that is independent of the row order. */
  private assignFolds({ codes, order }: TrainingData, groups: Labels | undefined): Uint32Array {
    if (groups !== undefined && groups?.length !== codes.rows) {
      const message = `groups must have ${codes.rows} entries, one for each row; got ${groups?.length}`;
      throw createRangeError("length-mismatch", message, { parameter: "groups" });
    }
    const groupIds = groups ? encodeLabels(groups, "groups").codes : groupCopiedRows(codes)?.groupIds;
    const foldByGroup = new Int32Array(codes.rows).fill(-1);
    const folds = new Uint32Array(codes.rows);
    let groupCount = 0;
    for (const rank of createRandom(this.options.seed).permutation(codes.rows)) {
      const group = groupIds?.[order[rank]] ?? rank;
      if (foldByGroup[group] < 0) foldByGroup[group] = groupCount++ % this.options.folds;
      folds[order[rank]] = foldByGroup[group];
    }
    return folds;
  }

  /** Computes the encodings from `trainingRows`. */
  private computeState({ targets, categoryLists, codes }: TrainingData, trainingRows: Uint32Array): TargetEncoderState {
    const { smoothing } = this.options;
    const { classes, values } = targets;
    const width = countOutputs(classes);
    // With one output, a row adds its target or its class index, 0 or 1. With several, it adds 1 to that of its class.
    const addTarget = (sums: Float64Array, offset: number, row: number): void => {
      if (width === 1) sums[offset] += values[row];
      else sums[offset + values[row]]++;
    };
    const totals = new Float64Array(width);
    for (const row of trainingRows) addTarget(totals, 0, row);
    const prior = totals.map((total) => total / (trainingRows.length || 1));
    const columns = categoryLists.map((categories, column) => {
      const counts = new Uint32Array(categories.length);
      const sums = new Float64Array(categories.length * width);
      for (const row of trainingRows) {
        const code = codes.data[row * codes.cols + column];
        counts[code]++;
        addTarget(sums, code * width, row);
      }
      const encodings = sums.map((sum, index) => {
        const count = counts[Math.floor(index / width)];
        return count === 0 ? prior[index % width] : (sum + smoothing * prior[index % width]) / (count + smoothing);
      });
      return { categories, encodings };
    });
    return { classes, prior, columns };
  }
}

function countOutputs(classes: readonly Label[]): number {
  return classes.length > 2 ? classes.length : 1;
}
