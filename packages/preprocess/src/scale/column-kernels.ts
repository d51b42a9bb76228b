// The passes over all values that the affine scalers share. A kernel processes whole chunks. A scalar loop with the
// same arithmetic processes the last rows, small inputs, and all input where WebAssembly is unavailable.
import { type Matrix, toMatrix } from "@knnkit/core";
import { createRangeError, formatLocation } from "@knnkit/core/internal";
import {
  type ColumnsKernels,
  columnsModule,
  FLOAT64,
  getElementSize,
  getElementType,
  getElementView,
  hasKernels,
  type LinearMemory,
  withScratch,
} from "@knnkit/kernels";
import { allocateOutput, type DenseOutput } from "../output";

/** The values in a chunk, few enough to stay in the CPU cache. */
export const CHUNK_VALUE_COUNT = 16_384;
/** Narrow rows are concatenated into lines of at least this many values. */
const MIN_LINE_WIDTH = 64;
/** With fewer lines, writing the kernel's table costs more than it saves. */
const MIN_LINE_COUNT = 8;
/** Up to this many values, moments are summed by the scalar loop, with about twice the bits. */
export const MAX_EXTENDED_PRECISION_VALUE_COUNT = 1024;
/** The kernel's int64 sums are emptied after about this many lines. They overflow after 4,095. */
const MAX_SUMMED_LINE_COUNT = 2048;

/** The center and scale of each column: value = center + scale × standardized value. */
export interface ColumnScaling {
  readonly center: Float64Array;
  readonly scale: Float64Array;
}

/** Whole lines of a matrix, copied into linear memory. */
interface Chunk {
  readonly memory: LinearMemory;
  readonly kernels: ColumnsKernels;
  readonly type: number;
  /** The index of its first value in the matrix. */
  readonly start: number;
  readonly lineCount: number;
  readonly width: number;
  /** The addresses of the input, of a float64 output of the same length, and of the parameter table. */
  readonly inputAddress: number;
  readonly outputAddress: number;
  readonly tableAddress: number;
}

/** Calls `visit` for each chunk, with a table of the per-column `parameters`. Returns the number of values visited. */
function forEachChunk(
  { data, cols }: Matrix,
  parameters: readonly Float64Array[],
  visit: (chunk: Chunk) => void,
): number {
  let width = cols * Math.ceil(MIN_LINE_WIDTH / cols);
  while (width % 4 > 0) width *= 2;
  const totalLineCount = Math.floor(data.length / width);
  if (!(totalLineCount >= MIN_LINE_COUNT && hasKernels())) return 0;
  const type = data.BYTES_PER_ELEMENT === 2 ? FLOAT64 : getElementType(data);
  const linesPerChunk = Math.ceil(CHUNK_VALUE_COUNT / width);
  withScratch((memory) => {
    const [inputAddress, outputAddress, tableAddress] = [linesPerChunk, linesPerChunk, parameters.length].map(
      (lineCount) => memory.allocate(8 * lineCount * width),
    );
    for (let index = 0; index < parameters.length * width; index += cols)
      memory.f64.set(parameters[Math.floor(index / width)], tableAddress / 8 + index);
    const kernels = memory.kernels(columnsModule);
    for (let line = 0; line < totalLineCount; line += linesPerChunk) {
      const [start, lineCount] = [line * width, Math.min(linesPerChunk, totalLineCount - line)];
      getElementView(memory, type).set(
        data.subarray(start, start + lineCount * width),
        inputAddress / getElementSize(type),
      );
      visit({ memory, kernels, type, start, lineCount, width, inputAddress, outputAddress, tableAddress });
    }
  });
  return totalLineCount * width;
}

/** Converts each column from the scaling `source` to `target`. It throws if a value is not finite. */
export function rescaleColumns(input: Matrix, source: ColumnScaling, target: ColumnScaling): DenseOutput {
  const { data, cols } = input;
  const output = allocateOutput(input);
  const elementSize = output.data.BYTES_PER_ELEMENT;
  let nonFiniteFlag = 0;
  const parameters = [source.center, source.scale, target.scale, target.center];
  const processedCount = forEachChunk(
    input,
    parameters,
    ({ memory, kernels, type, start, lineCount, width, inputAddress, outputAddress, tableAddress }) => {
      nonFiniteFlag += kernels.rescaleRows(type, inputAddress, outputAddress, lineCount, width, tableAddress);
      output.data.set(
        (elementSize === 4 ? memory.f32 : memory.f64).subarray(
          outputAddress / elementSize,
          outputAddress / elementSize + lineCount * width,
        ),
        start,
      );
    },
  );
  for (let index = processedCount; index < data.length; ) {
    for (let j = 0; j < cols; j++, index++) {
      output.data[index] = ((data[index] - source.center[j]) / source.scale[j]) * target.scale[j] + target.center[j];
      nonFiniteFlag += output.data[index] * 0;
    }
  }
  if (nonFiniteFlag === 0) return output;
  toMatrix(input);
  const index = output.data.findIndex((value) => !Number.isFinite(value));
  throw createRangeError(
    "overflow",
    (location) => `${formatLocation(location)} overflows when scaled; got ${data[index]}`,
    {
      parameter: "points",
      row: Math.floor(index / cols),
      column: index % cols,
    },
  );
}

/** Computes the minimum and maximum of each column. It throws if a value is not finite. */
export function computeColumnRanges(input: Matrix): { min: Float64Array; max: Float64Array } {
  const { data, cols } = input;
  const min = new Float64Array(cols).fill(Infinity);
  const max = new Float64Array(cols).fill(-Infinity);
  let nonFiniteFlag = 0;
  const processedCount = forEachChunk(
    input,
    [min, max],
    ({ memory, kernels, type, start, lineCount, width, inputAddress, tableAddress }) => {
      nonFiniteFlag += kernels.widenRanges(type, inputAddress, lineCount, width, tableAddress);
      if (start + (lineCount + 1) * width <= data.length) return;
      for (let index = 0; index < width; index++) {
        min[index % cols] = Math.min(min[index % cols], memory.f64[tableAddress / 8 + index]);
        max[index % cols] = Math.max(max[index % cols], memory.f64[tableAddress / 8 + width + index]);
      }
    },
  );
  for (let index = processedCount; index < data.length; ) {
    for (let j = 0; j < cols; j++, index++) {
      if (data[index] < min[j]) min[j] = data[index];
      if (data[index] > max[j]) max[j] = data[index];
      nonFiniteFlag += data[index] * 0;
    }
  }
  if (nonFiniteFlag !== 0) toMatrix(input);
  return { min, max };
}

/**
 * Sums each column's terms (value − center) × scale, which must lie in −1..1, and their squares. Each term is rounded to
 * a multiple of 2⁻⁵¹ (less for small input), and a high and a low part hold the exact sum of the rounded terms (Demmel
 * and Nguyen, 2013). So the row order changes no bit.
 */
export function sumColumnMoments(
  input: Matrix,
  { center, scale }: ColumnScaling,
): { sums: Float64Array; squareSums: Float64Array } {
  const { data, rows, cols } = input;
  const hasExtendedPrecision = data.length <= MAX_EXTENDED_PRECISION_VALUE_COUNT;
  const highOffset = 1.5 * 2 ** (34 - Math.clz32(rows));
  const lowOffset = hasExtendedPrecision ? (highOffset * highOffset) / 1.5 / 2 ** 53 : 3;
  const [highSums, lowSums, highSquares, lowSquares] = [0, 1, 2, 3].map(() => new Float64Array(cols));
  let summedLineCount = 0;
  const addChunk = ({ memory, kernels, type, start, lineCount, width, inputAddress, tableAddress }: Chunk): void => {
    kernels.addMoments(type, inputAddress, lineCount, width, tableAddress, lowOffset);
    summedLineCount += lineCount;
    const isLastChunk = start + (lineCount + 1) * width > data.length;
    if (!isLastChunk && summedLineCount < MAX_SUMMED_LINE_COUNT) return;
    summedLineCount = 0;
    const words = memory.u32.subarray(tableAddress / 4 + 4 * width, tableAddress / 4 + 8 * width);
    addInt64Sums(words.subarray(0, 2 * width), highSums, lowSums);
    addInt64Sums(words.subarray(2 * width), highSquares, lowSquares);
    words.fill(0);
  };
  const processedCount = hasExtendedPrecision ? 0 : forEachChunk(input, [center, scale, lowSums, lowSquares], addChunk);
  for (let index = processedCount; index < data.length; ) {
    for (let j = 0; j < cols; j++, index++) {
      const term = (data[index] - center[j]) * scale[j];
      const highTerm = term + highOffset - highOffset;
      const highSquare = term * term + highOffset - highOffset;
      highSums[j] += highTerm;
      lowSums[j] += term - highTerm + lowOffset - lowOffset;
      highSquares[j] += highSquare;
      lowSquares[j] += term * term - highSquare + lowOffset - lowOffset;
    }
  }
  return {
    sums: highSums.map((sum, j) => sum + lowSums[j]),
    squareSums: highSquares.map((sum, j) => sum + lowSquares[j]),
  };
}

/** Adds a line of int64 multiples of 2⁻⁵¹, given as pairs of words, to the high and low sums of their columns. */
function addInt64Sums(words: Uint32Array, highSums: Float64Array, lowSums: Float64Array): void {
  for (let index = 0; index < words.length; ) {
    for (let j = 0; j < highSums.length; j++, index += 2) {
      lowSums[j] += words[index] * 2 ** -51;
      highSums[j] += (words[index + 1] | 0) * 2 ** -19;
    }
  }
}
