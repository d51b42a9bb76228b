// Estimated costs of searches and builds, in nanoseconds on one core. They are fixed formulas of sizes and counts, and
// never read a clock, so the same data gets the same decisions on every machine. Only their ratios matter.
import { INT8_CODES, MIN_GATHER_QUERY_COUNT } from "@knnkit/kernels";

/** The queries that share each load of a point's codes in the scan's tile. */
const TILE_QUERY_COUNT = 4;
/** A query that has a tile to itself takes up to this many times as long, if its codes are not in the cache. */
const SINGLE_QUERY_FACTOR = 4;
/** The cost of a scan's query before it reads any point. */
const SCAN_START_COST = 2500;
/** The typical number of candidates that a scan refines for one query. */
const SCAN_CANDIDATE_COUNT = 32;

/** The cost of comparing one query of a batch with one point's `dimension` int16 codes. */
export function estimateTileCost(dimension: number): number {
  return (dimension + 7) / 50;
}

/** The cost of a scan of one query, in a batch of `queryCount`, relative to its cost in a large batch. */
export function estimateSmallBatchFactor(queryCount: number): number {
  return queryCount < TILE_QUERY_COUNT ? SINGLE_QUERY_FACTOR : 1 + SINGLE_QUERY_FACTOR / queryCount;
}

/** The cost of one query of a large batch in a scan of `rowCount` full-dimension codes of `codeType`. */
export function estimateFullScanCost(rowCount: number, dimension: number, codeType: number): number {
  return rowCount * estimateTileCost(codeType === INT8_CODES ? 0.7 * dimension : dimension);
}

/** The same when a bitset allows `allowedCount` rows, in a batch of `queryCount`. A batch gathers their codes once. */
export function estimateFilteredScanCost(
  rowCount: number,
  allowedCount: number,
  dimension: number,
  codeType: number,
  queryCount: number,
): number {
  const scannedCount = queryCount < MIN_GATHER_QUERY_COUNT ? rowCount : allowedCount;
  const scanCost = estimateFullScanCost(scannedCount, dimension, codeType) * estimateSmallBatchFactor(queryCount);
  return scanCost + SCAN_START_COST + SCAN_CANDIDATE_COUNT * estimateExactDistanceCost(dimension);
}

/** The cost of one exact float64 distance to a stored row. */
export function estimateExactDistanceCost(dimension: number): number {
  return 4 + 0.3 * dimension;
}

/** The cost of one query, in a batch of `queryCount`, that computes exact distances to the same `allowedCount` rows. */
export function estimateAllowedRowsCost(allowedCount: number, dimension: number, queryCount: number): number {
  // The first query also waits for the scattered rows to arrive from memory.
  return allowedCount * estimateExactDistanceCost(dimension) * (1 + 2 / queryCount);
}

/** The cost, for each query of a batch, of listing the set bits for a segment of `rowCount` and of selecting in JavaScript. */
export function estimateAllowedRowsOverhead(rowCount: number, queryCount: number): number {
  return 2000 + (2000 + rowCount / 32) / queryCount;
}

/** The cost of copying `rowCount` points into a new scan, and of encoding them. */
export function estimateScanBuildCost(rowCount: number, dimension: number): number {
  return 50_000 + rowCount * (20 + 6 * dimension);
}

/** The cost of copying `rowCount` points into a new tree. */
export function estimateTreeBuildCost(rowCount: number, dimension: number): number {
  return 50_000 + rowCount * Math.log2(rowCount + 1) * (6 + dimension);
}

/** The number of queries that compute every exact distance in the time of fitting a quantizer and encoding the points. */
export function countQueriesBeforeCodes(rowCount: number): number {
  return 4 + 20_000 / rowCount;
}

/** The cost of finding `directionCount` principal directions of a sample, and of planning projections onto them. */
export function estimatePcaCost(sampleSize: number, dimension: number, directionCount: number): number {
  return 1e6 + (sampleSize * dimension * directionCount) / 3;
}

/** The cost of projecting one stored point, encoding it and assigning it to a leaf. */
export function estimateProjectingCost(dimension: number, directionCount: number): number {
  return 200 + dimension + (dimension * directionCount) / 50;
}

/** The cost of testing one record of int16 codes, which is mostly memory latency. */
function estimateRecordTestCost(dimension: number): number {
  return 5 + dimension / 20;
}

/**
 * The cost of one query of a large batch in a projected scan, whose tile scans `scannedCount` points. `countSurvivors`
 * gives the number of points that a projection onto that many directions does not prune.
 */
export function estimateProjectedQueryCost(
  dimension: number,
  coarseDimension: number,
  fineDimension: number,
  scannedCount: number,
  countSurvivors: (directionCount: number) => number,
): number {
  const directionCount = fineDimension || coarseDimension;
  return (
    (dimension * directionCount) / 25 +
    scannedCount * estimateTileCost(coarseDimension + 1) +
    (fineDimension ? countSurvivors(coarseDimension) * estimateRecordTestCost(fineDimension) : 0) +
    countSurvivors(directionCount) * estimateRecordTestCost(dimension)
  );
}

/** Projections are built only if their estimated cost is below this fraction of a full-dimension scan's. */
export const MAX_PROJECTED_COST_RATIO = 0.8;

/** The cost of one query in a scan of `rowCount` points of at most `MAX_TREE_DIMENSION`, whose tile scans `scannedCount`. */
export function estimateLowDimensionScanCost(rowCount: number, scannedCount: number, dimension: number): number {
  return SCAN_START_COST + 0.03 * rowCount + (scannedCount * (dimension + 7)) / 45;
}

/** The cost of one query that computes `distanceCount` distances in a k-d tree. */
export function estimateKdTreeQueryCost(distanceCount: number, dimension: number, isFloat32Euclidean: boolean): number {
  return 400 + distanceCount * (1.5 + dimension * (isFloat32Euclidean ? 0.1 : 0.2));
}

/** Beyond this dimension, a scan's projections prune as much as a k-d tree does, at a lower cost. */
export const MAX_TREE_DIMENSION = 48;

/** Up to this dimension, a k-d tree is faster than a scan on any data. */
export const MAX_ALWAYS_TREE_DIMENSION = 7;

/** Projections make a scan at most about this many times faster. */
export const MAX_PROJECTION_SPEEDUP = 16;
/** Calibrating an approximate structure for one k costs about as much as this many of its queries. */
export const CALIBRATION_COST_IN_QUERIES = 8000;

/** The cost of encoding one query for a graph whose codes have `projectedDimension` directions, or 0 for whole vectors. */
export function estimateGraphQueryCost(dimension: number, projectedDimension: number): number {
  return dimension * (1 + projectedDimension / 30);
}

/** The cost of fetching one graph node's record and comparing its codes with the query. */
export function estimateGraphVisitCost(recordByteLength: number): number {
  return 25 + recordByteLength / 12;
}

/** The cost of reading one node of a packed graph, and of estimating the distances to its neighbors. */
export function estimatePackedNodeCost(byteLength: number): number {
  return 110 + byteLength / 8;
}

/** The costs in hash tables: one projection of a query, one bucket entry, and one candidate and each of its codes. */
export const LSH_COSTS = { projection: 1, bucketEntry: 12, candidate: 40, code: 0.12 } as const;

/**
 * The cost of one query in a tree of `rowCount` points under a filter that allows `allowedCount`. It tests the points in
 * the leaves around its k / selectivity nearest, and that margin grows with the dimension. A radius query tests an
 * unknown number, and is priced as for one neighbor.
 */
export function estimateFilteredTreeCost(k: number, rowCount: number, allowedCount: number, dimension: number): number {
  const testedCount = (((k === Infinity ? 1 : k) * rowCount) / allowedCount) * 1.5 ** dimension;
  return Math.min(testedCount, rowCount) * (estimateExactDistanceCost(dimension) + (allowedCount < rowCount ? 8 : 0));
}

/** The costs in inverted lists: one query besides its comparisons, and a comparison relative to one in a scan. */
export const IVF_COSTS = { query: 3000, entryFactor: 1.25 } as const;

/** A tree of fewer bytes stays in the CPU cache for any order of the queries, so they are not sorted. */
export const MIN_SORTED_TREE_BYTES = 524_288;
/** A smaller batch shares too few leaves to justify sorting its queries. */
export const MIN_SORTED_QUERY_COUNT = 256;

/**
 * A sparse column that more than this fraction of the rows have is multiplied as part of a dense matrix, which costs a
 * sixteenth as much for each term. The matrix then holds at most four values for each stored one.
 */
export const MIN_DENSE_COLUMN_FRACTION = 0.25;
/** A smaller batch of sparse queries does not justify the dense product. */
export const MIN_DENSE_PRODUCT_QUERY_COUNT = 16;
