import type { Matrix, SparseMatrix, SparsePoints } from "@knnkit/core";
import { getTypedArrayName } from "@knnkit/core/internal";

/** A transformer's dense output: float32 for float32 or byte input, and float64 for any other. */
export type DenseOutput = Matrix<Float32Array | Float64Array>;

/** Sparse output for sparse input, and dense output for dense input. */
export type SameForm<Input> = Input extends SparsePoints ? SparseMatrix : DenseOutput;

/** Whether the `DenseOutput` of `input` is float32. */
export function hasFloat32Output({ data }: Matrix): boolean {
  return data.BYTES_PER_ELEMENT === 1 || getTypedArrayName(data) === "Float32Array";
}

/** Allocates a zero matrix with the row count of `input` and the element type of its `DenseOutput`. */
export function allocateOutput(input: Matrix, columnCount: number = input.cols): DenseOutput {
  const { rows } = input;
  return {
    data: new (hasFloat32Output(input) ? Float32Array : Float64Array)(rows * columnCount),
    rows,
    cols: columnCount,
  };
}
