// Pruning a full neighbor list can remove the last link to an isolated point, or to one of many copies. No beam is then
// wide enough to find it. This pass gives every node a path from node 0, where each search starts.
//
// Invariant: `parents` is a spanning tree of the reached nodes. Only a link outside that tree is ever overwritten, so a
// reached node stays reachable.

const UNREACHED = -1;

/**
 * Makes every node reachable from node 0. `lists` has `maxDegree` slots for each node, nearest neighbors first; the
 * unused slots come last, and hold the node's own id.
 */
export function connectUnreachableNodes(lists: Uint32Array, maxDegree: number): void {
  const nodeCount = lists.length / maxDegree;
  const parents = new Int32Array(nodeCount).fill(UNREACHED);
  const queue = new Uint32Array(nodeCount);
  let reachedCount = 0;

  function visitFrom(root: number, parent: number): void {
    parents[root] = parent;
    queue[reachedCount] = root;
    for (let head = reachedCount++; head < reachedCount; head++) {
      const node = queue[head];
      for (let slot = node * maxDegree; slot < (node + 1) * maxDegree; slot++) {
        if (parents[lists[slot]] !== UNREACHED) continue;
        parents[lists[slot]] = node;
        queue[reachedCount++] = lists[slot];
      }
    }
  }

  /** Links `source` to `target` in its first unused slot, or else in its last slot outside the tree. */
  function tryLink(source: number, target: number): boolean {
    const list = lists.subarray(source * maxDegree, (source + 1) * maxDegree);
    const slot = list.includes(source) ? list.indexOf(source) : list.findLastIndex((node) => parents[node] !== source);
    if (slot < 0) return false;
    list[slot] = target;
    visitFrom(target, source);
    return true;
  }

  visitFrom(0, 0);
  // The first pass links a node from one of its own neighbors only. A later link may make those reachable.
  for (const isLastPass of [false, true]) {
    for (let node = 0; node < nodeCount && reachedCount < nodeCount; node++) {
      if (parents[node] !== UNREACHED) continue;
      const neighbors = lists.subarray(node * maxDegree, (node + 1) * maxDegree);
      const isLinked = neighbors.some((neighbor) => parents[neighbor] !== UNREACHED && tryLink(neighbor, node));
      // The node that was reached last is a leaf of the tree, so it has a slot.
      if (!isLinked && isLastPass) tryLink(queue[reachedCount - 1], node);
    }
  }
}
