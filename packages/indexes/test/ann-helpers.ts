// Shared by the tests of the approximate indexes.
import { Hnsw, hnsw, Ivf, ivf, Lsh, lsh } from "@knnkit/indexes";
import { getIndexAccess } from "../src/api/index-access";

/** Each approximate index class, with its factory and the name of the option that fixes its budget. A new one adds a row. */
export const ANN_CLASSES = [
  { name: "Hnsw", Index: Hnsw, createFactory: hnsw, budgetOption: "ef" },
  { name: "Ivf", Index: Ivf, createFactory: ivf, budgetOption: "probes" },
  { name: "Lsh", Index: Lsh, createFactory: lsh, budgetOption: "probes" },
];

/** The recall at `k` of `results`, given exact results of at least `k` neighbors. Both are iterables of neighbors. */
export function computeRecall(results, exactResults, k) {
  const exactList = [...exactResults];
  const hitCounts = Array.from(
    results,
    ({ distances }, i) => distances.filter((distance) => distance <= exactList[i].distances[k - 1]).length,
  );
  return hitCounts.reduce((sum, count) => sum + count) / (k * hitCounts.length);
}

/** The cache of the first segment of `index`. */
export function getCache(index) {
  return getIndexAccess(index).segments.list[0].segment.exportCache();
}

/** Overwrites the uint32 at `offset` in the block of `storage`. */
export function corruptWord({ block }, offset, value) {
  block.withWriteAccess(block.size, block.size, (memory, blockAddress) => {
    memory.u32[(blockAddress + offset) / 4] = value;
    return block.size;
  });
}
