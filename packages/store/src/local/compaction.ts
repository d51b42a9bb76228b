// Compaction: which segments to rebuild as one, and the rebuild. It runs on a worker, while the old segments serve.
//
// A new segment absorbs those that are not much larger, so a record is rebuilt a logarithmic number of times.
import type { Matrix } from "@knnkit/core";
import { yieldIfDue } from "@knnkit/core/internal";
import { BruteForce, Ivf, KdTree, type NeighborIndex } from "@knnkit/indexes";
import { type CollectionSettings, DEFAULT_SEARCH_K, isApproximate } from "../settings";
import type { Entry, Segment } from "./segment";

/** A segment is rebuilt once this fraction of its rows is deleted. */
const MAX_DELETED_FRACTION = 0.25;
/** A segment is absorbed unless it is this many times larger than the new one. */
const GROWTH_FACTOR = 3;
/** The limits of a segment bound the memory of a rebuild, and the pause in which its entries move. */
const MAX_SEGMENT_ROWS = 131_072;
const MAX_SEGMENT_VALUES = 2 ** 26;
/** Below this many rows, a scan is as fast as an approximate index. */
const MIN_APPROXIMATE_ROWS = 10_000;
const MAX_TREE_DIMENSIONS = 7;
const TREE_METRICS: readonly string[] = ["euclidean", "manhattan", "chebyshev", "cosine", "haversine"];
const COPY_CHUNK_ROWS = 256;

/** Whether enough of a segment is deleted to pay for a rebuild. */
export function isFragmented({ entries, liveCount }: Segment): boolean {
  return liveCount < (1 - MAX_DELETED_FRACTION) * entries.length;
}

/** The segments to rebuild as one: those that `needsRebuild`, as far as they fit, and the small ones among the rest. */
export function planCompaction(segments: readonly Segment[], needsRebuild: (segment: Segment) => boolean): Segment[] {
  const bySize = segments.toSorted((a, b) => a.liveCount - b.liveCount);
  const plan: Segment[] = [];
  let rowCount = 0;
  for (const segment of [...bySize.filter(needsRebuild), ...bySize.filter((other) => !needsRebuild(other))]) {
    const maxRowCount = Math.min(MAX_SEGMENT_ROWS, MAX_SEGMENT_VALUES / segment.index.cols);
    const isDue = needsRebuild(segment) || segment.liveCount < GROWTH_FACTOR * rowCount;
    if (!isDue || (plan.length > 0 && rowCount + segment.liveCount > maxRowCount)) continue;
    plan.push(segment);
    rowCount += segment.liveCount;
  }
  return plan;
}

/** Writes the vectors of `entries` one after another into `target`. */
export function copyVectors(entries: readonly Entry[], target: Float32Array): void {
  for (const [i, { segment, row }] of entries.entries()) target.set(segment.viewVector(row), i * segment.index.cols);
}

function buildIndex(vectors: Matrix, settings: CollectionSettings, signal: AbortSignal): Promise<NeighborIndex> {
  const { metric, dimensions } = settings;
  // A search asks for one more neighbor than it returns, to detect a tie.
  const options = { metric, signal, prepare: { k: DEFAULT_SEARCH_K + 1 } };
  if (dimensions <= MAX_TREE_DIMENSIONS && TREE_METRICS.includes(metric)) return KdTree.build(vectors, options);
  if (!isApproximate(settings) || vectors.rows < MIN_APPROXIMATE_ROWS) return BruteForce.build(vectors, options);
  return Ivf.build(vectors, { ...options, recall: settings.recall });
}

/** Builds the index of the vectors of `entries`, without blocking the event loop. */
export async function indexEntries(
  entries: readonly Entry[],
  settings: CollectionSettings,
  signal: AbortSignal,
): Promise<NeighborIndex> {
  const cols = settings.dimensions;
  const data = new Float32Array(entries.length * cols);
  for (let start = 0; start < entries.length; start += COPY_CHUNK_ROWS) {
    copyVectors(entries.slice(start, start + COPY_CHUNK_ROWS), data.subarray(start * cols));
    await yieldIfDue();
    signal.throwIfAborted();
  }
  return buildIndex({ data, rows: entries.length, cols }, settings, signal);
}
