import { createRandom, type Matrix, takeRows } from "@knnkit/core";
import { multiplyTransposed, principalDirections } from "@knnkit/linalg";
import { euclidean } from "@knnkit/metrics";
import { createRange } from "../../segments/segment";
import { buildKdSegment } from "../kdtree/kd-segment";

const DIRECTION_COUNT = 6;
const SAMPLE_SIZE = 128;
const LEAF_SIZE = 128;
/** Products of larger values could overflow. */
const MAX_ABS_VALUE = 1e100;

/**
 * A permutation of the queries that keeps similar ones together: the leaf order of a k-d tree over their leading
 * principal coordinates. A chunk of similar queries reads the same few records, which then stay in the cache.
 */
export function orderQueriesByLocality(queries: Matrix): Uint32Array {
  const { data, rows } = queries;
  for (let i = 0; data.BYTES_PER_ELEMENT === 8 && i < data.length; i++) {
    if (Math.abs(data[i]) > MAX_ABS_VALUE) return createRange(0, rows);
  }
  const directions = principalDirections(takeRows(queries, createRandom().sample(rows, SAMPLE_SIZE)), DIRECTION_COUNT);
  if (directions.rows === 0) return createRange(0, rows);
  return buildKdSegment(multiplyTransposed(queries, directions), euclidean, LEAF_SIZE).readRows(0, rows).ids;
}
