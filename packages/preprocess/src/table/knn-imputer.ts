import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkInteger,
  checkOptions,
  type Matrix,
  type OnProgress,
  type Points,
  rowOf,
  toMatrix,
} from "@knnkit/core";
import { groupIdenticalRows, type RowPartition, validateMatrix } from "@knnkit/core/internal";
import { checkNonEmpty, DenseTransformer } from "../base-transformer";
import type { DenseOutput } from "../output";
import type { SavedKnnImputer } from "../serialization/schema";
import { type KnnImputerV1, migrateKnnImputerV1 } from "../serialization/v1/transformers";
import { createDonorTable, type DonorGroup, type DonorTable, findDonors } from "./donor-search";
import {
  deserializeImputer,
  fitImputer,
  type ImputerState,
  imputeMissingValues,
  serializeImputer,
} from "./simple-imputer";

/** The options of `KnnImputer`. */
export interface KnnImputerOptions {
  /** The number of donors of a missing value. Donors tied at the k-th distance share the remaining votes. Default: 5. */
  readonly k?: number;
  /** With "distance", a donor has weight 1/d, and those at distance 0 share the whole vote. Default: "uniform". */
  readonly weights?: "uniform" | "distance";
  /** Appends a column of 0 and 1 for each column that had a missing value when fitted. Default: false. */
  readonly indicators?: boolean;
}

/** The fitted rows, and the column means, which replace a value that has no donor. */
export interface KnnImputerState extends ImputerState {
  readonly donors: Matrix<Float64Array>;
  /** False in a state from format 1. */
  readonly sharesTies: boolean;
  /** Built by the first search. */
  table?: DonorTable;
}

/**
 * Replaces each NaN by the mean of the k nearest fitted rows that have that column. Distances are Euclidean over the
 * columns that both rows have, scaled up to the full width.
 */
export class KnnImputer extends DenseTransformer<Required<KnnImputerOptions>, KnnImputerState> {
  /** The name under which the class is saved. */
  static override readonly kind = "KnnImputer";

  constructor(options: KnnImputerOptions = {}) {
    super(options, { k: 5, weights: "uniform", indicators: false });
    checkInteger("k", this.options.k, 1);
    checkChoice("weights", this.options.weights, ["uniform", "distance"]);
    checkBoolean("indicators", this.options.indicators);
  }

  /** Returns the imputed points, followed by any indicator columns. `onProgress` is called after each row. */
  transform(points: Points, options: { readonly onProgress?: OnProgress } = {}): DenseOutput {
    checkOptions("transform", options, ["onProgress"]);
    const onProgress = checkFunction("onProgress", options.onProgress);
    const state = this.getFittedState();
    const input = toMatrix(points, { cols: state.donors.cols, allowNaN: true });
    const output = imputeMissingValues(input, state);
    let partition: RowPartition | undefined;
    for (let row = 0; row < input.rows; row++) {
      const query = rowOf(input, row);
      if (query.includes(NaN)) {
        partition ??= groupIdenticalRows(input);
        const firstRow = partition.firstRows[partition.groupIds[row]];
        state.table ??= createDonorTable(state.donors, state.sharesTies);
        if (firstRow < row) output.data.set(rowOf(output, firstRow), row * output.cols);
        else {
          for (const { column, groups } of findDonors(query, state.table, this.options.k)) {
            if (groups.length > 0) output.data[row * output.cols + column] = this.averageDonors(groups);
          }
        }
      }
      onProgress?.({ done: row + 1, total: input.rows });
    }
    return output;
  }

  protected fitState(points: Points): KnnImputerState {
    const matrix = checkNonEmpty(toMatrix(points, { allowNaN: true }));
    const donors = { data: new Float64Array(matrix.data), rows: matrix.rows, cols: matrix.cols };
    return { ...fitImputer(matrix, "mean", this.options.indicators), donors, sharesTies: true };
  }

  protected static override migrateStateV1(state: KnnImputerV1): SavedKnnImputer {
    return migrateKnnImputerV1(state);
  }

  protected serializeState(state: KnnImputerState): SavedKnnImputer {
    return { ...serializeImputer(state), donors: state.donors, sharesTies: state.sharesTies };
  }

  protected deserializeState(saved: SavedKnnImputer): KnnImputerState {
    const donors = validateMatrix("donors", saved.donors, true);
    const sharesTies = checkBoolean("sharesTies", saved.sharesTies);
    return { ...deserializeImputer(saved, donors.cols), donors, sharesTies };
  }

  private averageDonors(groups: readonly DonorGroup[]): number {
    const { k, weights } = this.options;
    const minDistance = groups[0].squaredDistance;
    let [sum, totalWeight, remainingVotes] = [0, 0, k];
    for (const { squaredDistance, count, valueSum } of groups) {
      const voteCount = Math.min(count, remainingVotes);
      const isUnweighted = weights === "uniform" || squaredDistance === minDistance;
      const weight = voteCount * (isUnweighted ? 1 : Math.sqrt(minDistance / squaredDistance));
      sum += weight * (valueSum / count);
      totalWeight += weight;
      remainingVotes -= voteCount;
    }
    return sum / totalWeight;
  }
}
