// Builds a projected scan: the records of every point, then the leaves, by a k-d partition of the box coordinates, and
// then the code blocks and bounding boxes.
import { type Matrix, rowOf, sliceRows } from "@knnkit/core";
import {
  BLOCK_POINT_COUNT,
  BOX_DIMENSION,
  EUCLIDEAN,
  INT16_CODE_NORM,
  INT16_CODES,
  type LinearMemory,
  MAX_RUN_LENGTH,
  pushDescriptor,
  scanModule,
} from "@knnkit/kernels";
import { multiplyTransposed } from "@knnkit/linalg";
import type { ProjectionPlan } from "../../quantization/pca-projection";
import { countCodeWords, type QuantizerParameters } from "../../quantization/scalar";
import { countRowTasks, defineBuildTask, forEachTaskChunk, runBuildTasks } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import { partitionIntoKdLeaves } from "../kdtree/partition";
import {
  type CodeLayout,
  type CodeShape,
  computeBlockSize,
  encodeScanDescriptor,
  getCodeBlocksBytes,
  layOutCodes,
} from "./code-layout";

/** Segments with fewer points get leaves of half the size, so that there are enough leaves to prune. */
const MIN_FULL_LEAF_ROW_COUNT = 30_000;

/**
 * Rounds directions to int16 codes C, and computes a multiplier that reduces their spectral norm to at most 1. The largest
 * eigenvalue of CCᵀ is at most its largest absolute row sum (Gershgorin), and those sums are exact in float64.
 */
function quantizeBasis({ data, rows, cols }: Matrix): { codes: Matrix<Int16Array>; scale: number } {
  const codes = { data: Int16Array.from(data, (value) => Math.round(value * INT16_CODE_NORM)), rows, cols };
  const gram = multiplyTransposed(codes, codes);
  let maxRowSum = 1;
  for (let i = 0; i < rows; i++) {
    const rowSum = rowOf(gram, i).reduce((sum, value) => sum + Math.abs(value), 0);
    maxRowSum = Math.max(maxRowSum, rowSum);
  }
  return { codes, scale: (1 - 1e-12) / Math.sqrt(maxRowSum) };
}

/** Writes the basis as code blocks, with a direction in place of each point. */
function writeBasis(memory: LinearMemory, address: number, { data, rows, cols }: Matrix): void {
  const wordCount = countCodeWords(INT16_CODES, EUCLIDEAN, cols);
  const target = new Int16Array(memory.u8.buffer, address, getCodeBlocksBytes(rows, wordCount) / 2).fill(0);
  for (let i = 0; i < rows; i++) {
    const lane = i % BLOCK_POINT_COUNT;
    const start = getCodeBlocksBytes(i - lane, wordCount) / 2 + 2 * lane;
    for (let j = 0; j < cols; j++) target[start + 2 * BLOCK_POINT_COUNT * (j >> 1) + (j & 1)] = data[i * cols + j];
  }
}

/** Sorts the box coordinates into leaves that each start a code block, and writes their rows and ranges. Returns their count. */
function writeLeaves(
  memory: LinearMemory,
  base: number,
  { rowCount, positionRowsOffset, leafRangesOffset }: CodeLayout,
  boxCoordinates: number,
  leafSize: number,
): number {
  let position = 0;
  let leafCount = 0;
  partitionIntoKdLeaves(memory, { address: boxCoordinates, rowCount, dimension: BOX_DIMENSION }, leafSize, (rows) => {
    // Points with equal box coordinates form one k-d leaf of any size.
    for (let start = 0; start < rows.length; start += MAX_RUN_LENGTH) {
      const leafRows = rows.subarray(start, start + MAX_RUN_LENGTH);
      memory.u32.set(leafRows, (base + positionRowsOffset) / 4 + position);
      memory.u32.set([position, position + leafRows.length], (base + leafRangesOffset) / 4 + 2 * leafCount++);
      position += BLOCK_POINT_COUNT * Math.ceil(leafRows.length / BLOCK_POINT_COUNT);
    }
  });
  return leafCount;
}

/** Projects a range of rows. The inputs are addresses. */
const projectRowsTask = /* @__PURE__ */ defineBuildTask<{
  descriptor: number;
  coarseRecords: number;
  boxCoordinates: number;
}>("scan-project-rows", (context, { descriptor, coarseRecords, boxCoordinates }, taskIndex) => {
  const { memory, base } = context;
  const kernels = memory.kernels(scanModule);
  const scratch = memory.allocate(kernels.getScratchBytes(descriptor, 4, 0));
  forEachTaskChunk(context, taskIndex, (vectors, type, firstRow, count) =>
    kernels.projectRows(descriptor, base, scratch, vectors, type, firstRow, count, coarseRecords, boxCoordinates),
  );
});

/** Replaces the block from `storage.codesOffset` on with the codes of a projected scan. */
export function buildProjections(
  storage: VectorStorage,
  quantizer: QuantizerParameters,
  { directions, coarseDimension, fineDimension }: ProjectionPlan,
): CodeShape {
  const { size } = storage;
  const basis = quantizeBasis(sliceRows(directions, 0, fineDimension || coarseDimension));
  const leafSize = size < MIN_FULL_LEAF_ROW_COUNT ? MAX_RUN_LENGTH / 2 : MAX_RUN_LENGTH;
  const projection = { coarseDimension, fineDimension, basisScale: basis.scale, leafSize, leafCount: 0 };
  const shape = { codeType: INT16_CODES, inputScale: quantizer.inputScale, errorRatio: 0, projection };
  const layout = layOutCodes(storage, shape);
  storage.block.withWriteAccess(storage.codesOffset, layout.maxEndOffset, (memory, base) => {
    memory.f64.set(quantizer.center, (base + layout.centerOffset) / 8);
    writeBasis(memory, base + layout.basisOffset, basis.codes);
    const kernels = memory.kernels(scanModule);
    const coarseRecords = memory.allocate(size * layout.coarseRecordBytes);
    const boxCoordinates = memory.allocate(size * 4 * BOX_DIMENSION);
    const descriptor = pushDescriptor(memory, encodeScanDescriptor(layout));
    const addresses = { descriptor, coarseRecords, boxCoordinates };
    runBuildTasks({ storage, memory, base }, projectRowsTask, addresses, countRowTasks(storage));
    projection.leafCount = writeLeaves(memory, base, layout, boxCoordinates, leafSize);
    const finalLayout = layOutCodes(storage, shape);
    const finalDescriptor = pushDescriptor(memory, encodeScanDescriptor(finalLayout));
    shape.errorRatio = kernels.fillLeaves(finalDescriptor, base, coarseRecords, boxCoordinates);
    return computeBlockSize(memory, base, finalLayout);
  });
  return shape;
}
