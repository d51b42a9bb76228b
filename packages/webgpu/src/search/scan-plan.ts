// Decides the buffer sizes and the passes of a scan, from sizes alone.
import { TILE_SIZE } from "../constants";
import { MAX_SUBMISSION_WORK } from "../device/command-list";
import { getWordCount } from "../points/vector-set";

/** The size of `Candidate` in the shaders. */
export const CANDIDATE_BYTES = 12;
/** The maximum size of a scratch buffer, which is within WebGPU's default limit for a binding. */
const MAX_SCRATCH_BYTES = 2 ** 26;
/** One workgroup processes all candidates of a query, so more would make a dispatch too long. */
const MAX_CAPACITY = 2 ** 18;
/** Each pass multiplies the number of scanned points by at most this, and so finds about this many times k candidates. */
const PASS_GROWTH = 8;
/** Each retry after an overflow multiplies the capacities by this. */
const RETRY_GROWTH = 8;
const MAX_RETRY_COUNT = 3;
/** The time of the pruning test, in multiply-adds. */
const PRUNING_WORK = 32;

/** The buffer sizes for one attempt. */
export interface ScanPlan {
  /** The maximum number of candidates of one query during the scan. */
  readonly capacity: number;
  /** The mean number of candidates that can remain after it. */
  readonly outputCapacity: number;
  /** The maximum number of queries to scan together. */
  readonly maxQueryCount: number;
}

/** The plan after `retryCount` overflows. Undefined if the candidates are so many that the CPU should scan all rows. */
export function planScan(rowCount: number, dimension: number, k: number, retryCount: number): ScanPlan | undefined {
  if (retryCount > MAX_RETRY_COUNT || 2 * k > MAX_CAPACITY) return undefined;
  const growth = RETRY_GROWTH ** retryCount;
  // Quantization about triples the number of candidates, and the constant covers its variation between queries.
  const capacity = Math.min((3 * PASS_GROWTH * k + 1024) * growth, MAX_CAPACITY, rowCount);
  const queryBytes = Math.max(CANDIDATE_BYTES * capacity, 16 * getWordCount(dimension));
  return {
    capacity,
    outputCapacity: Math.min((2 * k + 16) * growth, capacity),
    maxQueryCount: Math.floor(MAX_SCRATCH_BYTES / queryBytes),
  };
}

/** The maximum number of queries whose masks of `rowCount` bits fit in a scratch buffer. */
export function getMaxMaskCount(rowCount: number): number {
  return Math.floor(MAX_SCRATCH_BYTES / (4 * Math.ceil(rowCount / 32)));
}

/** The tile at which each pass over a shard ends. The first pass fills at most half of a query's buffer. */
export function planPasses(rowCount: number, k: number, capacity: number): number[] {
  const tileCount = Math.ceil(rowCount / TILE_SIZE);
  const firstRowCount = capacity >= rowCount ? rowCount : Math.min(capacity / 2, 2 * k + 512);
  const firstTileCount = Math.min(Math.ceil(firstRowCount / TILE_SIZE), tileCount);
  const laterCount = Math.ceil(Math.log(tileCount / firstTileCount) / Math.log(PASS_GROWTH));
  const growth = (tileCount / firstTileCount) ** (1 / laterCount);
  return [...Array.from({ length: laterCount }, (_, i) => Math.floor(firstTileCount * growth ** i)), tileCount];
}

/** The multiply-adds for one query and one point. */
export function getPairWork(dimension: number): number {
  return 4 * getWordCount(dimension) + PRUNING_WORK;
}

/** The maximum number of tiles of points in one dispatch, if each takes `tileWork`. */
export function getMaxTileCount(tileWork: number): number {
  return Math.max(Math.floor(MAX_SUBMISSION_WORK / tileWork), 1);
}
