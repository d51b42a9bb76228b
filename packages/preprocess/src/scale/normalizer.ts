import {
  checkChoice,
  isSparse,
  type Matrix,
  type NumericTypedArray,
  type Points,
  type SparseMatrix,
  type SparsePoints,
  type TargetInput,
  toMatrix,
  toSparse,
} from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { columnsModule, FLOAT32, FLOAT64, getElementView, hasKernels, withScratch } from "@knnkit/kernels";
import { BaseTransformer, type TransformerFitOptions } from "../base-transformer";
import { allocateOutput, type DenseOutput, type SameForm } from "../output";
import { CHUNK_VALUE_COUNT } from "./column-kernels";

/** The supported vector norms. */
export const NORMS = ["l2", "l1", "max"] as const;

/** One of `NORMS`. */
export type Norm = (typeof NORMS)[number];

/** A norm outside this range may have overflowed or underflowed. */
const [MIN_SAFE_NORM, MAX_SAFE_NORM] = [1e-140, 1e140];

/** With fewer values, calling the kernel costs more than it saves. */
const MIN_KERNEL_VALUE_COUNT = 1024;

/** The options of `Normalizer`. */
export interface NormalizerOptions {
  /** The norm by which each row is divided. Default: "l2". */
  readonly norm?: Norm;
}

/** Scales each row, dense or sparse, to norm 1. A zero row is unchanged. It has no state, so `fit` is optional. */
export class Normalizer extends BaseTransformer<
  Points | SparsePoints,
  DenseOutput | SparseMatrix,
  Required<NormalizerOptions>,
  object
> {
  /** The name under which the class is saved. */
  static override readonly kind = "Normalizer";

  constructor(options: NormalizerOptions = {}) {
    super(options, { norm: "l2" });
    checkChoice("norm", this.options.norm, NORMS);
    this.state = {};
  }

  /** Returns the rows scaled to norm 1. */
  transform<Input extends Points | SparsePoints>(points: Input, ...extraArguments: never[]): SameForm<Input> {
    checkNoOptions("transform", extraArguments);
    const { norm } = this.options;
    if (isSparse(points)) {
      const { values, indices, offsets, rows, cols } = toSparse(points);
      const copy = { values: values.slice(), indices: indices.slice(), offsets: offsets.slice(), rows, cols };
      return normalizeSparse(copy, norm) as SameForm<Input>;
    }
    const input = toMatrix(points as Points, { shapeOnly: true });
    const output = allocateOutput(input);
    const normalizeRow = (row: number): void => {
      if (!normalizeRange(input.data, output.data, row * input.cols, (row + 1) * input.cols, norm)) toMatrix(input);
    };
    if (norm === "l2" && input.data.length >= MIN_KERNEL_VALUE_COUNT && hasKernels()) {
      normalizeInKernel(input, output, normalizeRow);
    } else for (let row = 0; row < input.rows; row++) normalizeRow(row);
    return output as SameForm<Input>;
  }

  override fitTransform<Input extends Points | SparsePoints>(
    points: Input,
    labels?: TargetInput,
    options?: TransformerFitOptions,
  ): SameForm<Input> {
    return this.fit(points, labels, options).transform(points);
  }

  protected fitState(): object {
    return {};
  }

  protected serializeState(): object {
    return {};
  }

  protected deserializeState(): object {
    return {};
  }
}

/** Scales each row to norm 1, in place. */
export function normalizeSparse(matrix: SparseMatrix, norm: Norm): SparseMatrix {
  const { values, offsets, rows } = matrix;
  for (let row = 0; row < rows; row++) normalizeRange(values, values, offsets[row], offsets[row + 1], norm);
  return matrix;
}

/** Writes the rows at Euclidean norm 1 to `output`. A row whose norm is not safe is zeroed and left to `normalizeRow`. */
function normalizeInKernel(
  { data, rows, cols }: Matrix,
  output: DenseOutput,
  normalizeRow: (row: number) => void,
): void {
  const elementSize = output.data.BYTES_PER_ELEMENT;
  const type = elementSize === 4 ? FLOAT32 : FLOAT64;
  const chunkRowCount = Math.ceil(CHUNK_VALUE_COUNT / cols);
  withScratch((memory) => {
    const [valuesAddress, normsAddress] = [cols, 1].map((width) => memory.allocate(8 * width * chunkRowCount));
    const { normalizeRows } = memory.kernels(columnsModule);
    const norms = memory.f64.subarray(normsAddress / 8);
    const values = getElementView(memory, type).subarray(valuesAddress / elementSize);
    for (let start = 0; start < rows; start += chunkRowCount) {
      const rowCount = Math.min(chunkRowCount, rows - start);
      values.set(data.subarray(start * cols, (start + rowCount) * cols));
      normalizeRows(type, valuesAddress, rowCount, cols, normsAddress);
      output.data.set(values.subarray(0, rowCount * cols), start * cols);
      for (let i = 0; i < rowCount; i++) {
        if (norms[i] > MIN_SAFE_NORM && norms[i] < MAX_SAFE_NORM) continue;
        output.data.fill(0, (start + i) * cols, (start + i + 1) * cols);
        normalizeRow(start + i);
      }
    }
  });
}

function computeNorm(values: NumericTypedArray, start: number, end: number, norm: Norm): number {
  if (norm === "l2") return Math.sqrt(sumSquares(values, start, end));
  let length = 0;
  if (norm === "l1") for (let index = start; index < end; index++) length += Math.abs(values[index]);
  else for (let index = start; index < end; index++) length = Math.max(length, Math.abs(values[index]));
  return length;
}

function sumSquares(values: NumericTypedArray, start: number, end: number): number {
  let sum = 0;
  let index = start;
  // Unrolled by four, to shorten the dependency chain through `sum`.
  for (; index + 4 <= end; index += 4) {
    const a = values[index];
    const b = values[index + 1];
    const c = values[index + 2];
    const d = values[index + 3];
    sum += a * a + b * b + (c * c + d * d);
  }
  for (; index < end; index++) sum += values[index] * values[index];
  return sum;
}

/** Writes `start..end` of `source`, scaled to norm 1, to `target`. Returns false if a value is not finite. */
function normalizeRange(
  source: NumericTypedArray,
  target: NumericTypedArray,
  start: number,
  end: number,
  norm: Norm,
): boolean {
  const length = computeNorm(source, start, end, norm);
  const isSafe = length > MIN_SAFE_NORM && length < MAX_SAFE_NORM;
  const divisor = isSafe ? length : computeNorm(source, start, end, "max");
  if (divisor === 0 || !Number.isFinite(divisor)) return divisor === 0;
  for (let index = start; index < end; index++) target[index] = source[index] / divisor;
  return isSafe || normalizeRange(target, target, start, end, norm);
}
