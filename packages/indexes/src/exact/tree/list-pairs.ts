// The pairs of a k-d tree within a radius, from the kernel in tree/pairs.ts.
import { isComputedInKernel, pushDescriptor, treeModule } from "@knnkit/kernels";
import type { PairHandler } from "../../segments/segment";
import type { VectorStorage } from "../../storage/vector-storage";
import { forEachLeaf, type TreeLayout } from "./tree-layout";

/** The kernel takes its candidates from a box, which in more dimensions holds far more points than the ball does. */
const MAX_DIMENSION = 5;
const MIN_BUFFER_PAIR_COUNT = 65_536;
/** The scratch memory is 44 bytes a row. */
const MAX_ROW_COUNT = 10_000_000;

/** Passes all pairs within `radius` to `handler` and returns true, unless the kernel does not suit the tree. */
export function listTreePairs(
  storage: VectorStorage,
  layout: TreeLayout,
  radius: number,
  handler: PairHandler,
): boolean {
  const { block, formula, transform } = storage;
  const { algorithm, dimension, rowCount } = layout;
  const isSuited = algorithm.type === "kd-tree" && dimension <= MAX_DIMENSION && rowCount <= MAX_ROW_COUNT;
  if (!isSuited || transform.map || formula !== transform.norm || !isComputedInKernel(formula)) return false;
  block.withReadAccess((memory, blockAddress) => {
    const kernels = memory.kernels(treeModule);
    const descriptor = pushDescriptor(memory, layout.descriptor);
    const scratch = memory.allocate(kernels.getPairScratchBytes(descriptor));
    // The pairs of one row always fit into the empty buffer.
    const capacity = rowCount + MIN_BUFFER_PAIR_COUNT;
    const [ids, distances] = [memory.allocate(8 * capacity), memory.allocate(8 * capacity)];
    let count = 0;
    function flushPairs(): void {
      const { u32, f64 } = memory;
      handler(u32.slice(ids / 4, ids / 4 + 2 * count), f64.slice(distances / 8, distances / 8 + count));
      count = 0;
    }
    forEachLeaf(
      memory,
      blockAddress + layout.rootOffset,
      blockAddress + block.size,
      layout.innerNodeBytes,
      (start, end) => {
        for (let row = start; row < end; ) {
          count += kernels.listPairs(
            descriptor,
            blockAddress,
            row,
            end,
            radius,
            ids + 8 * count,
            distances + 8 * count,
            capacity - count,
            scratch,
          );
          row = kernels.getPairResumeRow();
          if (row < end || count >= MIN_BUFFER_PAIR_COUNT) flushPairs();
        }
      },
    );
    flushPairs();
  });
  return true;
}
