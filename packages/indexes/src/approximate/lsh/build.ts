// Builds the hash tables. The center and every length are fitted to a sample, so shifting or scaling the data changes little.

import { createRandom, type Matrix, rowOf } from "@knnkit/core";
import { computeQuantile } from "@knnkit/core/internal";
import {
  EUCLIDEAN,
  FLOAT64,
  type LinearMemory,
  lshModule,
  pushDescriptor,
  SIGNATURE_BITS,
  SIGNATURE_BYTES,
} from "@knnkit/kernels";
import { sampleTransformedRows } from "../../quantization/sampling";
import { centerAndScale, fitQuantizer, QUANTIZER_SAMPLE_SIZE } from "../../quantization/scalar";
import { type BuildTask, defineBuildTask, runBuildTasks } from "../../segments/build-tasks";
import type { BuildStages } from "../../segments/segment";
import type { VectorStorage } from "../../storage/vector-storage";
import { AXIS_GROUP_SIZE, createTableLayout, getCodeStride, MAX_AXIS_COUNT, type TableLayout } from "./layout";

/** Smaller buckets are more selective, but each costs a cache miss. */
const POINTS_PER_BUCKET = 16;
/** By default there are as many tables as keep the structure at half the size of float32 rows, within these limits. */
export const DEFAULT_TABLE_COUNT: { min: number; max: number } = { min: 16, max: 40 };
/** The rows that are hashed in one stage. */
const STAGE_ROW_COUNT = 4096;
/** The rows that one task of a stage hashes. */
const TASK_ROW_COUNT = 256;
/** Rows whose features have a norm above this quantile are outliers, which must not move the mean. */
const INLIER_FRACTION = 0.95;

function chooseTableCount(dimension: number): number {
  const count = Math.floor((2 * dimension - SIGNATURE_BYTES - getCodeStride(dimension)) / (4 + 4 / POINTS_PER_BUCKET));
  return Math.min(Math.max(count, DEFAULT_TABLE_COUNT.min), DEFAULT_TABLE_COUNT.max);
}

function chooseAxisCount(rowCount: number): number {
  const groupCount = Math.round(Math.sqrt(rowCount / POINTS_PER_BUCKET) / 2 / AXIS_GROUP_SIZE);
  return Math.min(Math.max(groupCount, 1) * AXIS_GROUP_SIZE, MAX_AXIS_COUNT);
}

/** The median of the positive values, or 1 if there are none. */
function computePositiveMedian(values: Float64Array): number {
  const positiveValues = values.filter((value) => value > 1e-15);
  return positiveValues.length > 0 ? computeQuantile(positiveValues, 0.5) : 1;
}

/** Half the typical magnitude of a scaled coordinate, with each weighted by its contribution to the Manhattan norm. */
function fitUnaryStepSize(scaledSample: Matrix<Float64Array>): number {
  return computePositiveMedian(
    new Float64Array(scaledSample.rows).map((_, i) => {
      let [sum, squareSum] = [0, 0];
      for (const value of rowOf(scaledSample, i)) [sum, squareSum] = [sum + Math.abs(value), squareSum + value * value];
      return squareSum / sum / 2;
    }),
  );
}

/** Writes the means of the sample's features, and returns the sample's typical distance from them. */
function centerFeatures(memory: LinearMemory, blockAddress: number, layout: TableLayout, sample: Matrix): number {
  const { featureCount, featuresPerCoordinate } = layout;
  const kernels = memory.kernels(lshModule);
  const descriptor = pushDescriptor(memory, layout.descriptor);
  const workspace = memory.allocate(kernels.getWorkspaceByteLength(descriptor));
  const rowAddress = memory.allocate(8 * sample.cols);
  const firstFeature = workspace / 4 + featureCount / featuresPerCoordinate;
  const computeFeatureNorm = (row: number): number => {
    memory.f64.set(rowOf(sample, row), rowAddress / 8);
    return Math.sqrt(kernels.computeFeatures(descriptor, blockAddress, workspace, rowAddress, FLOAT64));
  };
  const computeNorms = (): Float64Array => new Float64Array(sample.rows).map((_, row) => computeFeatureNorm(row));
  // Coordinates that are not split are centered already.
  if (featuresPerCoordinate === 1) return computePositiveMedian(computeNorms());
  const maxNorm = computeQuantile(computeNorms(), INLIER_FRACTION);
  const sums = new Float64Array(featureCount);
  let inlierCount = 0;
  for (let row = 0; row < sample.rows; row++) {
    if (computeFeatureNorm(row) > maxNorm) continue;
    inlierCount++;
    for (let j = 0; j < featureCount; j++) sums[j] += memory.f32[firstFeature + j];
  }
  memory.f32.set(
    sums.map((sum) => sum / inlierCount),
    (blockAddress + layout.featureMeansOffset) / 4,
  );
  return computePositiveMedian(computeNorms());
}

/** Writes the rotations' random signs, and the squared chord length for each Hamming distance between signatures. */
function writeRotations({ f32 }: LinearMemory, blockAddress: number, layout: TableLayout, seed: number): void {
  const { roundCount, rotatedDimension } = layout;
  const random = createRandom(seed);
  const magnitude = 1 / Math.sqrt(rotatedDimension);
  for (let i = 0; i < roundCount * rotatedDimension; i++) {
    f32[(blockAddress + layout.randomSignsOffset) / 4 + i] = random.uniform() < 0.5 ? magnitude : -magnitude;
  }
  for (let bitCount = 0; bitCount <= SIGNATURE_BITS; bitCount++) {
    // The angle is π × fraction. This cubic is 1 − cos to within 0.02, and has the same bits in every engine.
    const fraction = bitCount / SIGNATURE_BITS;
    f32[(blockAddress + layout.hammingDistanceTableOffset) / 4 + bitCount] = fraction * fraction * (6 - 4 * fraction);
  }
}

/** Fits the hash functions to a sample, and writes them to the block. */
function fitHashFunctions(storage: VectorStorage, tableCount: number, seed: number): TableLayout {
  const sample = sampleTransformedRows(storage, QUANTIZER_SAMPLE_SIZE);
  const copySample = (): Matrix<Float64Array> => ({ ...sample, data: sample.data.slice() });
  const { center, inputScale: scale } = fitQuantizer(copySample(), EUCLIDEAN);
  const unaryStepSize = fitUnaryStepSize(centerAndScale(copySample(), center, scale));
  const shape = { tableCount, axisCount: chooseAxisCount(storage.size), scale, unaryStepSize, sphereRadius: 1 };
  let layout = createTableLayout(storage, shape);
  storage.block.withWriteAccess(storage.rowsEnd, layout.endOffset, (memory, blockAddress) => {
    memory.f64.set(center, (blockAddress + layout.centerOffset) / 8);
    layout = createTableLayout(storage, {
      ...shape,
      sphereRadius: centerFeatures(memory, blockAddress, layout, sample),
    });
    writeRotations(memory, blockAddress, layout, seed);
    return layout.endOffset;
  });
  return layout;
}

const hashRowsTask = /* @__PURE__ */ defineBuildTask<{ descriptor: Float64Array; firstRow: number }>(
  "lsh-hash-rows",
  ({ storage, memory, base }, input, taskIndex) => {
    const kernels = memory.kernels(lshModule);
    const descriptor = pushDescriptor(memory, input.descriptor);
    const workspace = memory.allocate(kernels.getWorkspaceByteLength(descriptor));
    const firstRow = input.firstRow + taskIndex * TASK_ROW_COUNT;
    storage.forEachTransformedChunk(
      memory,
      base,
      (address, type, start, count) => kernels.hashRows(descriptor, base, workspace, address, type, start, count),
      firstRow,
      Math.min(firstRow + TASK_ROW_COUNT, storage.size),
    );
  },
);

const fillBucketsTask = /* @__PURE__ */ defineBuildTask<Float64Array>(
  "lsh-fill-buckets",
  ({ storage, memory, base }, descriptor, table) => {
    memory
      .kernels(lshModule)
      .fillBuckets(pushDescriptor(memory, descriptor), base, table, memory.allocate(4 * storage.size));
  },
);

/** Adds `tableCount` hash tables to the block, or a number that suits the dimension. */
export function* buildTables(
  storage: VectorStorage,
  tableCount: number | undefined,
  seed: number,
): BuildStages<TableLayout> {
  const { size: rowCount } = storage;
  const layout = fitHashFunctions(storage, tableCount ?? chooseTableCount(storage.transform.cols), seed);
  const { descriptor, endOffset } = layout;
  const runTasks = <Input>(task: BuildTask<Input>, input: Input, taskCount: number): void =>
    storage.block.withWriteAccess(endOffset, endOffset, (memory, base) => {
      runBuildTasks({ storage, memory, base }, task, input, taskCount);
      return endOffset;
    });
  for (let firstRow = 0; firstRow < rowCount; firstRow += STAGE_ROW_COUNT) {
    if (firstRow > 0) yield firstRow / rowCount;
    const taskCount = Math.ceil(Math.min(STAGE_ROW_COUNT, rowCount - firstRow) / TASK_ROW_COUNT);
    runTasks(hashRowsTask, { descriptor, firstRow }, taskCount);
  }
  runTasks(fillBucketsTask, descriptor, layout.shape.tableCount);
  return layout;
}
