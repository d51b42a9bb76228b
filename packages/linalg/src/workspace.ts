// Every algorithm of this package uses four operations on one float64 array. They are SIMD kernels if WebAssembly is
// available, and otherwise scalar loops. Both round in the same order, so the bits are the same.
import {
  hasKernels,
  LinearMemory,
  PRODUCT_GROUP_SIZE,
  type ProductKernels,
  productModule,
  withScratch,
} from "@knnkit/kernels";

/** The operations that have no scalar form here: their callers have their own loops. */
type KernelOnlyOperations = Pick<ProductKernels, "packPanel" | "addRoundedProduct">;

/** The operations on a workspace. They take element indices. */
export type VectorOperations = Omit<ProductKernels, "setWorkspace" | keyof KernelOnlyOperations> &
  Partial<KernelOnlyOperations>;

/** A computation on a zero-filled array, which is valid until it returns. It must not open another workspace. */
export type WorkspaceTask<Result> = (workspace: Float64Array, operations: VectorOperations) => Result;

/** The shared arena never shrinks, so a larger task gets a dedicated memory, which is garbage collected afterwards. */
const MAX_SCRATCH_BYTES = 12_000_000;

const MAX_PAGES = 65_536;

/** Runs `task` on a workspace of `length` elements. */
export function withWorkspace<Result>(length: number, task: WorkspaceTask<Result>): Result {
  if (!hasKernels()) {
    const workspace = new Float64Array(length);
    return task(workspace, createScalarOperations(workspace));
  }
  return withLinearMemory(8 * length, (memory) => {
    const address = memory.allocate(8 * length);
    const kernels = memory.kernels(productModule);
    kernels.setWorkspace(address);
    return task(memory.f64.subarray(address / 8, address / 8 + length).fill(0), kernels);
  });
}

/** Calls `run` in a stack frame of a linear memory in which it can allocate about `bytes`. */
export function withLinearMemory<Result>(bytes: number, run: (memory: LinearMemory) => Result): Result {
  if (bytes <= MAX_SCRATCH_BYTES) return withScratch(run);
  const memory = new LinearMemory(new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES }), 0);
  memory.pushFrame();
  return run(memory);
}

function createScalarOperations(workspace: Float64Array): VectorOperations {
  return {
    computeDot(x: number, y: number, length: number): number {
      let [s0, s1, s2, s3, i] = [0, 0, 0, 0, 0];
      for (; i + 4 <= length; i += 4) {
        s0 += workspace[x + i] * workspace[y + i];
        s1 += workspace[x + i + 1] * workspace[y + i + 1];
        s2 += workspace[x + i + 2] * workspace[y + i + 2];
        s3 += workspace[x + i + 3] * workspace[y + i + 3];
      }
      let sum = s0 + s2 + (s1 + s3);
      for (; i < length; i++) sum += workspace[x + i] * workspace[y + i];
      return sum;
    },
    addScaled(x: number, y: number, length: number, factor: number): void {
      for (let i = 0; i < length; i++) workspace[x + i] += factor * workspace[y + i];
    },
    rotateVectors(x: number, y: number, length: number, cosine: number, sine: number): void {
      for (let i = 0; i < length; i++) {
        const u = workspace[x + i];
        const v = workspace[y + i];
        workspace[x + i] = cosine * u + sine * v;
        workspace[y + i] = cosine * v - sine * u;
      }
    },
    addProduct(sums: number, a: number, b: number, rows: number, cols: number, depth: number): void {
      for (let i = 0; i < rows; i++) {
        const left = a + getPackedRowStart(i, depth);
        for (let j = 0; j < (a === b ? i + 1 : cols); j++) {
          const right = b + getPackedRowStart(j, depth);
          let sum = workspace[sums + i * cols + j];
          for (let index = 0; index < PRODUCT_GROUP_SIZE * depth; index += PRODUCT_GROUP_SIZE)
            sum += workspace[left + index] * workspace[right + index];
          workspace[sums + i * cols + j] = sum;
        }
      }
    },
  };
}

/** Returns the index of a row's first element among packed rows of length `depth`. Its stride is the group size. */
function getPackedRowStart(row: number, depth: number): number {
  return (row - (row % PRODUCT_GROUP_SIZE)) * depth + (row % PRODUCT_GROUP_SIZE);
}
