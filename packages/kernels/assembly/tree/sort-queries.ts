// Sorts a batch of queries by the leaf that contains them, so that consecutive queries share their path and their cache
// lines. Each node partitions the queries as it partitions the rows.
import { EUCLIDEAN } from "../shared/constants";
import { computeCenterDistances, getNearerBall, getNearerKdChild } from "./bounds";
import { NODE_RIGHT, NODE_TYPE } from "./constants";
import { ballNodeBytes, dimension, getLeftChild, loadDescriptor, norm, root } from "./layout";

/** Sorts the uint32 query indices from the address `start` up to `end`, all of which descend to `node`. */
function sortSubtree(node: usize, queries: usize, start: usize, end: usize, scratch: usize): void {
  const nodeType = load<i32>(node, NODE_TYPE);
  if (nodeType < 0 || end - start <= 8) return;
  const stride = dimension << 3;
  const isBall = ballNodeBytes !== 0;
  let front = start;
  for (let address = start; address < end; address += 4) {
    const queryIndex = load<i32>(address);
    const query = queries + queryIndex * stride;
    const side = isBall
      ? getNearerBall(node, computeCenterDistances(norm === EUCLIDEAN, node, query, scratch))
      : getNearerKdChild(node, load<f64>(query + (nodeType << 3)));
    store<i32>(address, load<i32>(front));
    store<i32>(front, queryIndex);
    front += (1 - side) << 2;
  }
  sortSubtree(getLeftChild(isBall, node), queries, start, front, scratch);
  sortSubtree(root + load<usize>(node, NODE_RIGHT), queries, front, end, scratch);
}

/** Writes the sorted uint32 indices of `count` float64 queries to `order`. `scratch` has `QUERY_SORT_SCRATCH_BYTES`. */
export function sortQueries(
  descriptor: usize,
  block: usize,
  queries: usize,
  count: i32,
  order: usize,
  scratch: usize,
): void {
  loadDescriptor(descriptor, block);
  for (let i = 0; i < count; i++) store<i32>(order + (i << 2), i);
  sortSubtree(root, queries, order, order + (count << 2), scratch);
}
