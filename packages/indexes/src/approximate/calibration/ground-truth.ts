// Sample queries with their true neighbor distances: stored points before any query has arrived, and real queries later.
//
// A stored point stands in for an unseen query only if its search meets neither the point nor its copies and near
// copies, which any budget finds. So they are all held out.
import { createMatrix, createRandom, type Matrix, rowOf } from "@knnkit/core";
import { INNER_PRODUCT } from "@knnkit/kernels";
import { euclidean } from "@knnkit/metrics";
import { type FlatCacheState, FlatSegment } from "../../exact/flat/flat-segment";
import { SearchParameters } from "../../query/search-parameters";
import type { TopKCollector } from "../../query/top-k-collector";
import { defineBuildTask, runBuildTasks } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import { copyFilter, NO_ROWS } from "../ann-search";

/** The number of stored points that are sampled. */
export const SAMPLE_QUERY_COUNT = 1000;
/** Points are near copies if their distance is below this fraction of the distance to the next neighbor. */
const NEAR_COPY_DISTANCE_RATIO = 0.6;
/** A larger group of near points is a cluster, in which real queries are expected too. */
const MAX_NEAR_COPY_COUNT = 64;
/** The ground truth covers at least this k. */
export const INITIAL_GROUND_TRUTH_K = 100;
/** The neighbors that are found beyond k, since some may be copies. */
const EXTRA_DEPTH = 28;
/** The ground truth is extended if more than this fraction of the sample has too few neighbors besides its copies. */
const MAX_SHORT_FRACTION = 0.1;
/** If a smaller fraction of the sample is usable, searches are exact until real queries have been sampled. */
const MIN_USABLE_FRACTION = 0.1;
/** The sample is searched once, so it is reported to the scan as few queries: they justify codes, but no projections. */
const REPORTED_QUERY_COUNT = 100;

/** The sampled points that one task of a parallel loop searches for. */
const TASK_QUERY_COUNT = 64;

const MAX_FILTER_SELECTIVITY = 0.999;

/** A query whose exact result is known. */
export interface SampleQuery {
  /** Its coordinates. */
  readonly query: Float64Array;
  /** The distances to its true neighbors, ascending: k of them, or fewer if fewer points pass its filter. */
  readonly trueDistances: Float64Array;
  /** The stored rows that are held out of its search. */
  readonly excludedRows: Uint32Array;
  /** The fraction of the points that pass its filter, or 1. */
  readonly selectivity: number;
}

/** Sampled stored points, in random order. They serve every k up to the length of their `trueDistances`. */
export type GroundTruth = readonly (Pick<SampleQuery, "trueDistances" | "excludedRows"> & { readonly row: number })[];

/** Copies stored rows, as float64. */
export function readStoredRows(storage: VectorStorage, rows: ArrayLike<number>): Matrix<Float64Array> {
  const points = createMatrix(rows.length, storage.cols);
  storage.block.withReadAccess((memory, blockAddress) => {
    for (let i = 0; i < rows.length; i++) {
      points.data.set(storage.view(memory, blockAddress, rows[i], 1).data, i * storage.cols);
    }
  });
  return points;
}

/** Returns up to `count` distinct integers below `limit`, in random order. */
export function sampleIndices(limit: number, count: number, seed: number): Uint32Array {
  const random = createRandom(seed);
  const ascending = random.sample(limit, count);
  return random.permutation(ascending.length).map((i) => ascending[i]);
}

/** Returns the distance, as a length, up to which the neighbors at these `lengths` are copies or near copies. */
function findCopyRadius(lengths: Float64Array, roundingError: number): number {
  const sorted = lengths.toSorted();
  for (let count = Math.min(MAX_NEAR_COPY_COUNT, sorted.length - 1); count > 0; count--) {
    if (sorted[count - 1] < NEAR_COPY_DISTANCE_RATIO * sorted[count]) return Math.max(sorted[count - 1], roundingError);
  }
  return roundingError;
}

/** Separates the neighbors of the stored point `row` into its copies and the others. */
function holdOutCopies(storage: VectorStorage, row: number, ids: Uint32Array, distances: Float64Array): GroundTruth[0] {
  const { computeSearchRadius } = storage.transform;
  let lengths: Float64Array;
  let roundingError = 0;
  if (storage.formula === INNER_PRODUCT) {
    // An inner product does not say how similar two points are.
    const points = readStoredRows(storage, [...ids, row]);
    lengths = distances.map((_, i) => euclidean(rowOf(points, i), rowOf(points, ids.length)));
  } else {
    lengths = distances.map((distance) => computeSearchRadius(distance, 0));
    roundingError = 2 * computeSearchRadius(0, 0);
  }
  const copyRadius = findCopyRadius(lengths, roundingError);
  return {
    row,
    excludedRows: Uint32Array.of(row, ...ids.filter((_, i) => lengths[i] <= copyRadius)),
    trueDistances: distances.filter((_, i) => lengths[i] > copyRadius),
  };
}

/** A search for the neighbors of stored rows. Each query's results start at `depth` times its index. */
interface SampleSearch {
  readonly scanState: FlatCacheState;
  readonly rows: Uint32Array;
  readonly depth: number;
  /** The addresses of the uint32 ids and of the float64 distances. */
  readonly idsAddress: number;
  readonly distancesAddress: number;
}

const searchSampleTask = /* @__PURE__ */ defineBuildTask<SampleSearch>(
  "search-stored-sample",
  ({ storage, memory }, { scanState, rows, depth, idsAddress, distancesAddress }, taskIndex) => {
    const first = taskIndex * TASK_QUERY_COUNT;
    const queries = readStoredRows(storage, rows.subarray(first, first + TASK_QUERY_COUNT));
    FlatSegment.restore(scanState, storage).search(queries, Object.assign(new SearchParameters(), { k: depth + 1 }), {
      writeResult(queryIndex: number, collector: TopKCollector): void {
        const start = (first + queryIndex) * depth;
        collector.excludeId(rows[first + queryIndex], depth);
        memory.u32.set(collector.ids.subarray(0, depth), idsAddress / 4 + start);
        memory.f64.set(collector.distances.subarray(0, depth), distancesAddress / 8 + start);
      },
      reportProgress(): void {},
    });
  },
);

/** Samples the stored points, and finds `depth` neighbors of each, copies included. `depth` is below the point count. */
function searchStoredSample(scan: FlatSegment, depth: number, seed: number): GroundTruth {
  const { storage } = scan;
  const rows = sampleIndices(scan.size, SAMPLE_QUERY_COUNT, seed);
  scan.prepareForQueries(REPORTED_QUERY_COUNT, depth);
  return storage.block.withReadAccess((memory, base) => {
    const idsAddress = memory.allocate(4 * depth * rows.length);
    const distancesAddress = memory.allocate(8 * depth * rows.length);
    const search = { scanState: scan.exportCache().state, rows, depth, idsAddress, distancesAddress };
    runBuildTasks({ storage, memory, base }, searchSampleTask, search, Math.ceil(rows.length / TASK_QUERY_COUNT));
    return Array.from(rows, (row, i) => {
      const [idsIndex, distancesIndex] = [idsAddress / 4 + i * depth, distancesAddress / 8 + i * depth];
      const ids = memory.u32.slice(idsIndex, idsIndex + depth);
      return holdOutCopies(storage, row, ids, memory.f64.slice(distancesIndex, distancesIndex + depth));
    });
  });
}

/** Whether enough of the sample has `k` neighbors besides its copies. Points that have only copies do not count. */
export function coversK(groundTruth: GroundTruth, k: number): boolean {
  const shortCount = groundTruth.filter(({ trueDistances: { length } }) => length > 0 && length < k).length;
  return shortCount <= MAX_SHORT_FRACTION * groundTruth.length;
}

/** Computes a ground truth that covers `k`. */
export function computeGroundTruth(scan: FlatSegment, k: number, seed: number): GroundTruth {
  const depth = Math.min(Math.max(k, INITIAL_GROUND_TRUTH_K) + EXTRA_DEPTH, scan.size - 1);
  const groundTruth = searchStoredSample(scan, depth, seed);
  if (depth === scan.size - 1 || coversK(groundTruth, k)) return groundTruth;
  const copyCounts = groundTruth.map(({ trueDistances: { length } }) => (length > 0 ? depth - length : 0));
  return searchStoredSample(scan, Math.min(k + Math.max(...copyCounts), scan.size - 1), seed);
}

/** Creates a sample query from each point of `groundTruth` that has `k` neighbors besides its copies, or none if few do. */
export function createStoredSamples(storage: VectorStorage, groundTruth: GroundTruth, k: number): SampleQuery[] {
  const usable = groundTruth.filter(({ trueDistances }) => trueDistances.length >= k);
  if (usable.length < MIN_USABLE_FRACTION * groundTruth.length) return [];
  const queries = readStoredRows(
    storage,
    usable.map(({ row }) => row),
  );
  return usable.map(({ trueDistances, excludedRows }, i) => ({
    query: rowOf(queries, i) as Float64Array,
    trueDistances: trueDistances.subarray(0, k),
    excludedRows,
    selectivity: 1,
  }));
}

/**
 * Searches exactly for the `k` neighbors of real queries, under the filter of `source`. Nothing refers to the filter or
 * to `queries` afterwards. `onResult` receives each exact result too.
 */
export function createQuerySamples(
  scan: FlatSegment,
  queries: Matrix,
  { k, source, selectivity }: { k: number; source: SearchParameters | undefined; selectivity: number },
  onResult?: (queryIndex: number, collector: TopKCollector) => void,
): SampleQuery[] {
  const parameters = Object.assign(new SearchParameters(), { k });
  copyFilter(source, parameters);
  // A filter that passed every sampled id may still reject some, such as the query's own.
  const sampleSelectivity = parameters.filter ? Math.min(selectivity, MAX_FILTER_SELECTIVITY) : 1;
  const samples: SampleQuery[] = new Array(queries.rows);
  // Samples justify codes, but no projections: those would double the memory of the index, and pause a search.
  if (!scan.exportCache().state.codes) scan.prepareForQueries(queries.rows, k);
  scan.search(queries, parameters, {
    writeResult(queryIndex: number, collector: TopKCollector): void {
      const query = Float64Array.from(rowOf(queries, queryIndex));
      const trueDistances = collector.distances.slice(0, collector.count);
      samples[queryIndex] = { query, trueDistances, excludedRows: NO_ROWS, selectivity: sampleSelectivity };
      onResult?.(queryIndex, collector);
    },
    reportProgress(): void {},
  });
  return samples;
}
