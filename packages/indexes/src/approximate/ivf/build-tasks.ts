// The parallel loops of a build. Each is over a range of rows, or of sampled vectors, and writes to distinct addresses.
import { type IvfKernels, ivfModule } from "@knnkit/kernels";
import { type BuildTask, defineBuildTask, runBuildTasks, type TaskContext } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";

/** A task processes at most this many vectors, and about this many values. */
const TASK_SIZE = { vectorCount: 128, valueCount: 65_536 };
/** The tasks of one stage. */
const STAGE_TASK_COUNT = 64;
/** The bytes of the two uint32 lists, or positions, of a vector. */
export const PAIR_BYTES = 8;

/** The input of a loop. `source` and `target` begin with the entry of the vector `start`. */
export interface LoopInput {
  /** The address of the descriptor. */
  readonly descriptor: number;
  /** The dimension of the code space. */
  readonly codeDimension: number;
  /** The address of the whole training sample: float32 vectors of the code space. */
  readonly sample: number;
  /** The first row or vector. */
  readonly start: number;
  /** The end of the rows or vectors. */
  readonly end: number;
  /** The address of the array that the loop reads, as its task documents. */
  readonly source: number;
  /** The address of the array that it writes. */
  readonly target: number;
}

/** The first arguments of every build kernel: the addresses of the descriptor, the block and scratch memory. */
type KernelContext = readonly [descriptor: number, block: number, scratch: number];

/** The part of a loop that one task runs. */
interface TaskRange {
  readonly kernels: IvfKernels;
  readonly kernelContext: KernelContext;
  /** The index of its first vector in the loop's arrays. */
  readonly offset: number;
  readonly count: number;
}

function getTaskSize({ transform }: VectorStorage): number {
  return Math.min(TASK_SIZE.vectorCount, Math.ceil(TASK_SIZE.valueCount / transform.cols));
}

/** The number of rows or vectors in one stage. */
export function getStageSize(storage: VectorStorage): number {
  return STAGE_TASK_COUNT * getTaskSize(storage);
}

/** Returns the kernels, and their first arguments with scratch memory for `vectorCount` vectors. */
export function prepareKernels(
  { memory, base }: TaskContext,
  descriptor: number,
  vectorCount: number,
): Pick<TaskRange, "kernels" | "kernelContext"> {
  const kernels = memory.kernels(ivfModule);
  const scratch = memory.allocate(kernels.getBuildByteLength(descriptor, vectorCount));
  return { kernels, kernelContext: [descriptor, base, scratch] };
}

function defineLoop(
  name: string,
  run: (context: TaskContext, input: LoopInput, range: TaskRange) => void,
): BuildTask<LoopInput> {
  return defineBuildTask<LoopInput>(`ivf-${name}`, (context, input, taskIndex) => {
    const taskSize = getTaskSize(context.storage);
    const offset = taskIndex * taskSize;
    const count = Math.min(taskSize, input.end - input.start - offset);
    run(context, input, { ...prepareKernels(context, input.descriptor, count), offset, count });
  });
}

/** Runs all tasks of a loop. */
export function runLoop(context: TaskContext, loop: BuildTask<LoopInput>, input: LoopInput): void {
  runBuildTasks(context, loop, input, Math.ceil((input.end - input.start) / getTaskSize(context.storage)));
}

/**
 * Copies the `count` rows that `getRow` gives into scratch memory, after the metric's transform, and returns their address
 * as float64 vectors. Unlike `forEachTransformedChunk` it allocates no arrays, whose page faults took a tenth of a build.
 */
function pushTransformedRows(
  { storage, memory, base }: TaskContext,
  count: number,
  getRow: (index: number) => number,
): number {
  const { cols, transform } = storage;
  const lengths = [count * cols, count * transform.cols, count];
  const addresses = lengths.map((length) => memory.allocate(8 * length));
  const [source, target, queryRadiusTerms] = addresses.map((address, i) =>
    memory.f64.subarray(address / 8, address / 8 + lengths[i]),
  );
  for (let i = 0; i < count; i++) source.set(storage.view(memory, base, getRow(i), 1).data, i * cols);
  transform.map?.({ count, areQueries: false, source, target, queryRadiusTerms });
  return addresses[transform.map ? 1 : 0];
}

/** Maps the uint32 rows at `source` to the training sample. */
export const MAP_SAMPLE: BuildTask<LoopInput> = defineLoop(
  "map-sample",
  (context, { sample, start, source, codeDimension }, { kernels, kernelContext, offset, count }) => {
    const vectors = pushTransformedRows(context, count, (i) => context.memory.u32[source / 4 + offset + i]);
    kernels.mapVectors(...kernelContext, vectors, count, sample + 4 * (start + offset) * codeDimension);
  },
);

/** Writes a pair of lists, both the nearest, for each vector of the training sample. */
export const ASSIGN_SAMPLE: BuildTask<LoopInput> = defineLoop(
  "assign-sample",
  (_, { sample, start, target, codeDimension }, { kernels, kernelContext, offset, count }) =>
    kernels.assignLists(
      ...kernelContext,
      sample + 4 * (start + offset) * codeDimension,
      count,
      0,
      target + PAIR_BYTES * offset,
    ),
);

/** Writes a pair of lists for each row. `source` holds the float32 centroids, or is 0 if rows get no second list. */
export const ASSIGN_ROWS: BuildTask<LoopInput> = defineLoop(
  "assign-rows",
  (context, { start, source, target, codeDimension }, { kernels, kernelContext, offset, count }) => {
    const vectors = pushTransformedRows(context, count, (i) => start + offset + i);
    const codeVectors = context.memory.allocate(4 * count * codeDimension);
    kernels.mapVectors(...kernelContext, vectors, count, codeVectors);
    kernels.assignLists(...kernelContext, codeVectors, count, source, target + PAIR_BYTES * offset);
  },
);

/** Stores the codes of each row at its pair of positions, which are at `source`. */
export const STORE_ROWS: BuildTask<LoopInput> = defineLoop(
  "store-rows",
  (context, { start, source }, { kernels, kernelContext, offset, count }) => {
    const vectors = pushTransformedRows(context, count, (i) => start + offset + i);
    kernels.storeRows(...kernelContext, vectors, start + offset, count, source + PAIR_BYTES * offset);
  },
);
