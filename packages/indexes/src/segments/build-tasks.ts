// Parallel loops in a build. The tasks of a loop run in any order and on any thread, and all see the memory of one block.
// A build gives the same result for every thread count if no task reads what another task of its loop writes.
import type { LinearMemory } from "@knnkit/kernels";
import type { VectorStorage } from "../storage/vector-storage";

/** An open block. On each thread it has the same addresses, and its own scratch stack and kernel instances. */
export interface TaskContext {
  readonly storage: VectorStorage;
  readonly memory: LinearMemory;
  /** The address of the block. */
  readonly base: number;
}

/** The body of a parallel loop. */
export interface BuildTask<Input> {
  /** Identifies the task to other threads. */
  readonly name: string;
  /** Writes its output to the block, or to memory that the caller allocated. It may allocate up to 32 MiB, uncleared. */
  run(context: TaskContext, input: Input, taskIndex: number): void;
}

/** Runs a loop on several threads. Returns false, without running a task, if they cannot share the context's memory. */
export type TaskScheduler = <Input>(
  context: TaskContext,
  task: BuildTask<Input>,
  input: Input,
  taskCount: number,
) => boolean;

/** A task of a loop over rows takes about this many values. */
const TASK_VALUE_COUNT = 1_048_576;
/** Such a task starts at a multiple of this many rows, so that no two tasks write to the same block of codes. */
const ROW_ALIGNMENT = 64;

const tasksByName = /* @__PURE__ */ new Map<string, BuildTask<never>>();
let scheduler: TaskScheduler | undefined;

/** Defines a task under a unique name. Call it at the top level of a module, so that every thread has the task. */
export function defineBuildTask<Input>(name: string, run: BuildTask<Input>["run"]): BuildTask<Input> {
  const task = { name, run };
  tasksByName.set(name, task);
  return task;
}

/** The task that was defined under `name`. */
export function getBuildTask(name: string): BuildTask<unknown> {
  return tasksByName.get(name) as BuildTask<unknown>;
}

/** Makes this thread's loops run through `taskScheduler`. */
export function setTaskScheduler(taskScheduler: TaskScheduler): void {
  scheduler = taskScheduler;
}

/** Runs one task, and frees the memory that it allocated. */
export function runBuildTask<Input>(context: TaskContext, task: BuildTask<Input>, input: Input, index: number): void {
  const { stackPointer } = context.memory;
  task.run(context, input, index);
  context.memory.stackPointer = stackPointer;
}

/**
 * Runs `task` for each index below `taskCount`, and returns when all are complete. `input` is plain data, which is
 * cloned for other threads. The memory may grow, so read its views again afterwards.
 */
export function runBuildTasks<Input>(
  context: TaskContext,
  task: BuildTask<Input>,
  input: Input,
  taskCount: number,
): void {
  if (taskCount > 1 && scheduler?.(context, task, input, taskCount)) return;
  for (let index = 0; index < taskCount; index++) runBuildTask(context, task, input, index);
}

function getTaskRowCount({ cols }: VectorStorage): number {
  return ROW_ALIGNMENT * Math.ceil(TASK_VALUE_COUNT / cols / ROW_ALIGNMENT);
}

/** The number of tasks in a loop over the rows of `storage`. */
export function countRowTasks(storage: VectorStorage): number {
  return Math.ceil(storage.size / getTaskRowCount(storage));
}

/** `forEachTransformedChunk` for the rows of one task in a loop of `countRowTasks` tasks. */
export function forEachTaskChunk(
  { storage, memory, base }: TaskContext,
  taskIndex: number,
  visit: Parameters<VectorStorage["forEachTransformedChunk"]>[2],
): void {
  const rowCount = getTaskRowCount(storage);
  const start = taskIndex * rowCount;
  storage.forEachTransformedChunk(memory, base, visit, start, Math.min(start + rowCount, storage.size));
}
