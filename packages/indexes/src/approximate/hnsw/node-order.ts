// Numbers the nodes so that near points are near in memory. A search then touches fewer pages, and one insertion leaves
// in the cache what the next one reads.

/**
 * Takes an order of the upper nodes, and the parent among those of each new node. Returns the `permutation` that sorts
 * the new nodes by the order of their parents, and the `order` of all nodes after it: each parent, then its children.
 */
export function sortByParent(
  upperOrder: Uint32Array,
  parents: Uint32Array,
): { permutation: Uint32Array; order: Uint32Array } {
  const upperCount = upperOrder.length;
  const childCounts = new Uint32Array(upperCount);
  for (const parent of parents) childCounts[parent]++;
  const childStarts = new Uint32Array(upperCount);
  const order = new Uint32Array(upperCount + parents.length);
  let [sortedCount, orderLength] = [0, 0];
  for (const parent of upperOrder) {
    childStarts[parent] = sortedCount;
    order[orderLength++] = parent;
    for (let i = 0; i < childCounts[parent]; i++) order[orderLength++] = upperCount + sortedCount++;
  }
  const permutation = new Uint32Array(parents.length);
  for (let i = 0; i < parents.length; i++) permutation[childStarts[parents[i]]++] = i;
  return { permutation, order };
}

/** Permutes the records of `stride` bytes at `address` in place: record `i` becomes what record `permutation[i]` was. */
export function permuteRecords(bytes: Uint8Array, address: number, stride: number, permutation: Uint32Array): void {
  const isMoved = new Uint8Array(permutation.length);
  for (let cycleStart = 0; cycleStart < permutation.length; cycleStart++) {
    if (isMoved[cycleStart]) continue;
    const firstRecord = bytes.slice(address + cycleStart * stride, address + (cycleStart + 1) * stride);
    let target = cycleStart;
    for (; permutation[target] !== cycleStart; target = permutation[target]) {
      const sourceAddress = address + permutation[target] * stride;
      bytes.copyWithin(address + target * stride, sourceAddress, sourceAddress + stride);
      isMoved[target] = 1;
    }
    bytes.set(firstRecord, address + target * stride);
    isMoved[target] = 1;
  }
}
