// Builds inverted lists in stages: runs k-means on a sample, assigns every row to its lists, and stores the codes there.
// The sample follows the centroids in the block, in the memory that the lists take later.
import type { Matrix, NumericTypedArray } from "@knnkit/core";
import { type LinearMemory, pushDescriptor } from "@knnkit/kernels";
import type { BuildTask, TaskContext } from "../../segments/build-tasks";
import type { BuildStages } from "../../segments/segment";
import type { VectorStorage } from "../../storage/vector-storage";
import { SAMPLE_QUERY_COUNT, sampleIndices } from "../calibration/ground-truth";
import {
  ASSIGN_ROWS,
  ASSIGN_SAMPLE,
  getStageSize,
  type LoopInput,
  MAP_SAMPLE,
  PAIR_BYTES,
  prepareKernels,
  runLoop,
  STORE_ROWS,
} from "./build-tasks";
import { updateCentroids } from "./centroids";
import { planCodes } from "./code-plan";
import { countAffordableEntries, createListLayout, type ListLayout, MAX_LIST_COUNT, padToBlock } from "./layout";
import { assignPositions, computeListStarts, selectSecondLists, viewPositionTables } from "./positions";

/** The default number of lists is this multiple of the square root of the row count. */
const LISTS_PER_ROOT = 3;
/** Lists have at least this many rows on average. */
const MIN_MEAN_LIST_LENGTH = 8;
/** The sampled rows for each list in each iteration of k-means. The first iterations only need to be rough. */
const TRAINING_ROWS_PER_LIST = [12, 24, 64, 64];
/**
 * Rows get second lists until the structure takes this fraction of their size as float32. With the row hash table and the
 * int8 codes of the scan, which the recall monitor adds, an index of 128 dimensions then takes 1.7 times that size.
 */
const MAX_MEMORY_FRACTION = 0.4;
/** The completed fraction of a build when k-means ends, and when the rows are assigned. */
const PROGRESS = { trained: 0.45, assigned: 0.85 };

/** A loop over all rows or sampled vectors, which runs in stages. */
interface StagedLoop {
  readonly loop: BuildTask<LoopInput>;
  /** The number of rows or vectors. */
  readonly count: number;
  /** The completed fraction of the build before and after the loop. */
  readonly progress: readonly [number, number];
  /** Returns the values that the stage from `start` up to `end` reads. */
  getSource?(start: number, end: number): NumericTypedArray;
  /** Receives the pair of lists that the loop writes for each row or vector. */
  readonly target?: Uint32Array;
}

/** Opens the block for `work`, which also gets the address of the descriptor. It is zeroed from `keptSize` up to `endOffset`. */
function editLists(
  storage: VectorStorage,
  layout: ListLayout,
  work: (context: TaskContext, descriptor: number) => void,
  [keptSize, endOffset]: readonly [number, number] = [storage.block.size, storage.block.size],
): void {
  storage.block.withWriteAccess(keptSize, endOffset, (memory, base) => {
    work({ storage, memory, base }, pushDescriptor(memory, layout.descriptor));
    return endOffset;
  });
}

/** Copies `values` into the innermost frame of `memory`, and returns their address. */
function pushValues(memory: LinearMemory, values: NumericTypedArray): number {
  const address = memory.allocate(values.byteLength);
  memory.u8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
  return address;
}

function* runInStages(storage: VectorStorage, layout: ListLayout, stagedLoop: StagedLoop): BuildStages<void> {
  const { loop, count, progress, getSource } = stagedLoop;
  const { codeDimension, centroidsEndOffset } = layout;
  for (let start = 0, stageSize = getStageSize(storage); start < count; start += stageSize) {
    const end = Math.min(start + stageSize, count);
    editLists(storage, layout, (context, descriptor) => {
      const { memory, base } = context;
      const source = getSource ? pushValues(memory, getSource(start, end)) : 0;
      const target = memory.allocate(PAIR_BYTES * (end - start));
      runLoop(context, loop, {
        descriptor,
        codeDimension,
        sample: base + centroidsEndOffset,
        start,
        end,
        source,
        target,
      });
      stagedLoop.target?.set(memory.u32.subarray(target / 4, target / 4 + 2 * (end - start)), 2 * start);
    });
    yield progress[0] + ((progress[1] - progress[0]) * end) / count;
  }
}

/**
 * Samples `count` rows, at most half of all, in random order. It omits the first rows that calibration uses as queries: a
 * point that has moved a centroid finds its neighbors more easily than an unseen query does.
 */
function sampleTrainingRows(rowCount: number, count: number, seed: number): Uint32Array {
  const maxCount = rowCount >> 1;
  const heldOutRows = new Set(sampleIndices(rowCount, SAMPLE_QUERY_COUNT, seed).subarray(0, maxCount));
  const rows = sampleIndices(rowCount, count + heldOutRows.size, seed).filter((row) => !heldOutRows.has(row));
  return rows.subarray(0, Math.min(count, maxCount));
}

/** Runs k-means on a sample in the code space, and stores the codes of the centroids. */
function* trainCentroids(storage: VectorStorage, layout: ListLayout, seed: number): BuildStages<Matrix<Float32Array>> {
  const { codeDimension: cols, centroidsEndOffset: sampleOffset } = layout;
  const { listCount } = layout.shape;
  const rows = sampleTrainingRows(storage.size, Math.max(...TRAINING_ROWS_PER_LIST) * listCount, seed);
  const step = PROGRESS.trained / (TRAINING_ROWS_PER_LIST.length + 1);
  editLists(storage, layout, () => {}, [sampleOffset, sampleOffset + 4 * rows.length * cols]);
  yield* runInStages(storage, layout, {
    loop: MAP_SAMPLE,
    count: rows.length,
    progress: [0, step],
    getSource: (start, end) => rows.subarray(start, end),
  });
  const centroids = { data: new Float32Array(listCount * cols), rows: listCount, cols };
  const moveCentroids = (update: (sample: Float32Array) => void): void =>
    editLists(storage, layout, (context, descriptor) => {
      update(context.memory.f32.subarray((context.base + sampleOffset) / 4));
      const { kernels, kernelContext } = prepareKernels(context, descriptor, 1);
      kernels.storeCentroids(...kernelContext, pushValues(context.memory, centroids.data));
    });
  moveCentroids((sample) => centroids.data.set(sample.subarray(0, centroids.data.length)));
  for (const [iteration, rowsPerList] of TRAINING_ROWS_PER_LIST.entries()) {
    const count = Math.min(rowsPerList * listCount, rows.length);
    const assignments = new Uint32Array(2 * count);
    const progress = [step * (iteration + 1), step * (iteration + 2)] as const;
    yield* runInStages(storage, layout, { loop: ASSIGN_SAMPLE, count, progress, target: assignments });
    moveCentroids((data) => updateCentroids({ data, rows: count, cols }, assignments, centroids));
  }
  return centroids;
}

/** Chooses the codes, and writes the center and the basis. Returns the layout of lists without rows. */
function initializeLists(storage: VectorStorage, listCount: number): ListLayout {
  const { format, center, directions } = planCodes(storage);
  const layout = createListLayout(storage, { ...format, listCount, positionCount: listCount });
  const writeVectors = (context: TaskContext, descriptor: number): void => {
    const { kernels, kernelContext } = prepareKernels(context, descriptor, 1);
    context.memory.f64.set(center, (context.base + layout.centerOffset) / 8);
    if (directions.rows > 0) kernels.storeBasis(...kernelContext, pushValues(context.memory, directions.data));
  };
  editLists(storage, layout, writeVectors, [storage.rowsEnd, layout.centroidsEndOffset]);
  return layout;
}

/** Extends the block by lists for the `assignments`, which are a pair of lists for each row, and fills them. */
function* fillLists(storage: VectorStorage, { shape }: ListLayout, assignments: Uint32Array): BuildStages<ListLayout> {
  const listStarts = computeListStarts(assignments, shape.listCount);
  const layout = createListLayout(storage, { ...shape, positionCount: listStarts[shape.listCount] });
  const positions = new Uint32Array(assignments.length);
  const writeTables = ({ memory, base }: TaskContext): void =>
    positions.set(assignPositions(assignments, listStarts, viewPositionTables(memory, base, layout)));
  editLists(storage, layout, writeTables, [layout.centroidsEndOffset, layout.endOffset]);
  yield* runInStages(storage, layout, {
    loop: STORE_ROWS,
    count: storage.size,
    progress: [PROGRESS.assigned, 1],
    getSource: (start, end) => positions.subarray(2 * start, 2 * end),
  });
  return layout;
}

/** Adds lists to the block: about `requestedListCount`, or by default a number that depends on the row count. */
export function* buildLists(
  storage: VectorStorage,
  requestedListCount: number | undefined,
  seed: number,
): BuildStages<ListLayout> {
  const { size: rowCount, cols, transform } = storage;
  const maxListCount = Math.min(rowCount / MIN_MEAN_LIST_LENGTH, MAX_LIST_COUNT);
  const listCount = padToBlock(Math.min(requestedListCount ?? LISTS_PER_ROOT * Math.sqrt(rowCount), maxListCount));
  const layout = initializeLists(storage, listCount);
  const centroids = yield* trainCentroids(storage, layout, seed);
  const secondListFraction = countAffordableEntries(layout.shape, transform.cols, MAX_MEMORY_FRACTION * 4 * cols) - 1;
  const assignments = new Uint32Array(2 * rowCount);
  yield* runInStages(storage, layout, {
    loop: ASSIGN_ROWS,
    count: rowCount,
    progress: [PROGRESS.trained, PROGRESS.assigned],
    getSource: secondListFraction > 0 ? () => centroids.data : undefined,
    target: assignments,
  });
  if (secondListFraction > 0) selectSecondLists(assignments, secondListFraction);
  return yield* fillLists(storage, layout, assignments);
}
