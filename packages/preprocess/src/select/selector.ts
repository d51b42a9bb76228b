import {
  checkInteger,
  isSparse,
  type Matrix,
  type Points,
  type SparseMatrix,
  type SparsePoints,
  type TargetInput,
  toMatrix,
  toSparse,
} from "@knnkit/core";
import { checkNoOptions, findPartitionPoint, validateColumnIndices, validateFloat64Array } from "@knnkit/core/internal";
import { BaseTransformer, type TransformerFitOptions } from "../base-transformer";
import { allocateOutput, type DenseOutput, type SameForm } from "../output";
import type { SavedSelector } from "../serialization/schema";
import { migrateSelectorV1, type SelectorV1 } from "../serialization/v1/transformers";

/** Each column's score, and the selected column indices, ascending. */
export interface Selection {
  readonly scores: Float64Array;
  readonly selectedColumns: Uint32Array;
}

/** Base class of the transformers that select columns of dense or sparse points. */
export abstract class Selector<Options extends object> extends BaseTransformer<
  Points | SparsePoints,
  DenseOutput | SparseMatrix,
  Options,
  Selection
> {
  override get isSupervised(): boolean {
    return true;
  }

  /** The score of each fitted column. Higher is more useful. */
  get scores(): Float64Array {
    return this.getFittedState().scores.slice();
  }

  /** The selected column indices, ascending. */
  get selected(): Uint32Array {
    return this.getFittedState().selectedColumns.slice();
  }

  /** Returns the selected columns of the points. */
  transform<Input extends Points | SparsePoints>(points: Input, ...extraArguments: never[]): SameForm<Input> {
    checkNoOptions("transform", extraArguments);
    const { scores, selectedColumns } = this.getFittedState();
    const expectedShape = { cols: scores.length };
    const output = isSparse(points)
      ? selectSparseColumns(toSparse(points, expectedShape), selectedColumns)
      : selectDenseColumns(toMatrix(points as Points, expectedShape), selectedColumns);
    return output as SameForm<Input>;
  }

  override fitTransform<Input extends Points | SparsePoints>(
    points: Input,
    labels?: TargetInput,
    options?: TransformerFitOptions,
  ): SameForm<Input> {
    return this.fit(points, labels, options).transform(points);
  }

  protected static override migrateStateV1(state: SelectorV1): SavedSelector {
    return migrateSelectorV1(state);
  }

  protected serializeState({ scores, selectedColumns }: Selection): SavedSelector {
    return { scores, selectedColumns };
  }

  protected deserializeState(saved: SavedSelector): Selection {
    const scores = validateFloat64Array("scores", saved.scores, undefined, () => true);
    checkInteger("the selected column count", saved.selectedColumns.length, 1);
    return { scores, selectedColumns: validateColumnIndices("selectedColumns", saved.selectedColumns, scores.length) };
  }
}

function selectDenseColumns(input: Matrix, selectedColumns: Uint32Array): DenseOutput {
  const output = allocateOutput(input, selectedColumns.length);
  for (let offset = 0, outputIndex = 0; offset < input.data.length; offset += input.cols) {
    for (let j = 0; j < selectedColumns.length; j++)
      output.data[outputIndex++] = input.data[offset + selectedColumns[j]];
  }
  return output;
}

function selectSparseColumns(
  { values, indices, offsets, rows }: SparseMatrix,
  selectedColumns: Uint32Array,
): SparseMatrix {
  const outputOffsets = new Uint32Array(rows + 1);
  const outputValues: number[] = [];
  const outputIndices: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let index = offsets[row]; index < offsets[row + 1]; index++) {
      const outputColumn = findPartitionPoint(selectedColumns, (column) => column < indices[index]);
      if (selectedColumns[outputColumn] !== indices[index]) continue;
      outputValues.push(values[index]);
      outputIndices.push(outputColumn);
    }
    outputOffsets[row + 1] = outputValues.length;
  }
  return {
    values: new Float64Array(outputValues),
    indices: new Uint32Array(outputIndices),
    offsets: outputOffsets,
    rows,
    cols: selectedColumns.length,
  };
}
