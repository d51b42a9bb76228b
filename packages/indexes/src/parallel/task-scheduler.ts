// Runs the parallel loops of a build on several workers. The coordinator posts each loop to the task workers, and every
// thread then claims task indices from a shared counter. The coordinator waits only for tasks that have been claimed, so
// a worker that is still starting delays nothing.
//
//   | block | the coordinator's allocations | scratch of worker 0 | scratch of worker 1 | ... | the coordinator's scratch
import { Block, type LinearMemory, MAX_MEMORY_BYTES } from "@knnkit/kernels";
import { deserializeMetric, type SavedMetric, serializeMetric } from "@knnkit/metrics/internal";
import {
  type BuildTask,
  getBuildTask,
  runBuildTask,
  type TaskContext,
  type TaskScheduler,
} from "../segments/build-tasks";
import { type StorageDescriptor, VectorStorage } from "../storage/vector-storage";
import { postErrors, postResponse } from "./worker-port";

/** The scratch space of one task worker: what a task may allocate, and more than any search needs. */
const SCRATCH_BYTES = 41_943_040;

/** The indices of a loop's counters. */
const CLAIMED_COUNT = 0;
const COMPLETED_COUNT = 1;

/** One parallel loop, for one task worker. */
interface LoopMessage {
  readonly taskName: string;
  readonly input: unknown;
  readonly taskCount: number;
  readonly counters: Int32Array;
  readonly memory: WebAssembly.Memory;
  /** Identifies the memory, which arrives as a new object each time. */
  readonly memoryKey: number;
  readonly scratchAddress: number;
  readonly storage: StorageDescriptor & { cols: number; metric: SavedMetric; blockSize: number; codesOffset: number };
}

function claimTasks<Input>(
  context: TaskContext,
  task: BuildTask<Input>,
  input: Input,
  taskCount: number,
  counters: Int32Array,
): void {
  for (
    let index = Atomics.add(counters, CLAIMED_COUNT, 1);
    index < taskCount;
    index = Atomics.add(counters, CLAIMED_COUNT, 1)
  ) {
    runBuildTask(context, task, input, index);
    if (Atomics.add(counters, COMPLETED_COUNT, 1) === taskCount - 1) Atomics.notify(counters, COMPLETED_COUNT);
  }
}

/** Creates the coordinator's scheduler. `ports` lead to the task workers, which the first loop starts. */
export function createTaskScheduler(ports: readonly MessagePort[]): TaskScheduler {
  let lastMemory: LinearMemory | undefined;
  let memoryKey = 0;
  let isRunning = false;
  return (context, task, input, taskCount): boolean => {
    const { storage, memory } = context;
    if (!memory.shared || isRunning) return false;
    if (!lastMemory) postResponse({ type: "start-task-workers" });
    if (memory !== lastMemory) memoryKey++;
    lastMemory = memory;
    const { stackPointer } = memory;
    const { cols, codesOffset, metric, block } = storage;
    const counters = new Int32Array(new SharedArrayBuffer(8));
    const descriptor = {
      ...storage.getDescriptor(),
      cols,
      codesOffset,
      metric: serializeMetric(metric),
      blockSize: block.size,
    };
    const loop = {
      taskName: task.name,
      input,
      taskCount,
      counters,
      memory: memory.memory,
      memoryKey,
      storage: descriptor,
    };
    const regionCount = Math.floor((MAX_MEMORY_BYTES - stackPointer) / SCRATCH_BYTES) - 1;
    for (const port of ports.slice(0, Math.max(Math.min(taskCount - 1, regionCount), 0))) {
      port.postMessage({ ...loop, scratchAddress: memory.allocate(SCRATCH_BYTES) } satisfies LoopMessage);
    }
    // An error ends the build, so nothing needs a `finally`.
    isRunning = true;
    claimTasks(context, task, input, taskCount, counters);
    for (let count = 0; count < taskCount; count = Atomics.load(counters, COMPLETED_COUNT)) {
      Atomics.wait(counters, COMPLETED_COUNT, count);
    }
    isRunning = false;
    memory.stackPointer = stackPointer;
    return true;
  };
}

/** Makes this worker run tasks of the loops that arrive on `port`. */
export function serveTasks(port: MessagePort): void {
  let borrowed: { key: number; block: Block; memory: LinearMemory } | undefined;
  function runLoop(loop: LoopMessage): void {
    const { taskName, input, taskCount, counters, memoryKey, scratchAddress, storage: descriptor } = loop;
    if (Atomics.load(counters, CLAIMED_COUNT) >= taskCount) return;
    if (borrowed?.key !== memoryKey) borrowed = { key: memoryKey, ...Block.borrow(loop.memory) };
    const { block, memory } = borrowed;
    block.size = descriptor.blockSize;
    memory.stackBase = scratchAddress;
    memory.stackLimit = scratchAddress + SCRATCH_BYTES;
    // Growing by no pages updates this thread's buffer, after the coordinator has grown the memory.
    if (memory.u8.length <= memory.stackLimit) memory.memory.grow(0);
    memory.reserve(memory.stackLimit);
    const storage = new VectorStorage(
      descriptor,
      descriptor.cols,
      deserializeMetric(descriptor.metric, undefined),
      block,
    );
    storage.codesOffset = descriptor.codesOffset;
    block.withReadAccess((_, base) =>
      claimTasks({ storage, memory, base }, getBuildTask(taskName), input, taskCount, counters),
    );
  }
  port.onmessage = ({ data }: MessageEvent<LoopMessage>): void => postErrors(() => runLoop(data));
}
