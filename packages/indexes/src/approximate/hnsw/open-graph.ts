// Gives the steps of a build, and their parallel tasks, the kernels and their arguments.
import { type HnswKernels, hnswModule, pushDescriptor } from "@knnkit/kernels";
import type { TaskContext } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import type { GraphLayout } from "./layout";

/** The kernels of one thread, and the first arguments of each. */
export interface GraphKernels {
  readonly kernels: HnswKernels;
  /** The addresses of the descriptor, the block and scratch memory, and `ef`. */
  readonly graphArguments: readonly [number, number, number, number];
}

/** Copies `descriptor` to the memory, and allocates scratch memory for a beam of `ef`. */
export function prepareKernels({ memory, base }: TaskContext, descriptor: Float64Array, ef = 1): GraphKernels {
  const kernels = memory.kernels(hnswModule);
  const descriptorAddress = pushDescriptor(memory, descriptor);
  const scratch = memory.allocate(kernels.getScratchByteLength(descriptorAddress, ef));
  return { kernels, graphArguments: [descriptorAddress, base, scratch, ef] };
}

/** Opens the block for `work`, and returns its result. The block then ends with the graph. If the graph `isNew`, its sections are zeroed first. */
export function editGraph<Result>(
  storage: VectorStorage,
  { endOffset }: GraphLayout,
  work: (context: TaskContext) => Result,
  isNew = false,
): Result {
  let result: Result | undefined;
  storage.block.withWriteAccess(isNew ? storage.rowsEnd : endOffset, endOffset, (memory, base) => {
    result = work({ storage, memory, base });
    return endOffset;
  });
  return result as Result;
}

/** A view of `length` uint32 at `offset` in the open block. It is valid until the memory grows. */
export function viewWords({ memory, base }: TaskContext, offset: number, length: number): Uint32Array {
  return memory.u32.subarray((base + offset) / 4, (base + offset) / 4 + length);
}
