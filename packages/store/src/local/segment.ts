// Some records of a local collection, and the index of their vectors. Deletion only marks a row: removing it from the
// index could start a rebuild in the middle of a call, and compaction does that in the background instead.
import { type Matrix, rowOf, sliceRows } from "@knnkit/core";
import { yieldIfDue } from "@knnkit/core/internal";
import { IdSet, type NeighborIndex, type SearchOptions } from "@knnkit/indexes";
import { viewPoint } from "@knnkit/indexes/internal";
import type { Neighbor } from "../neighbors";
import type { Condition } from "../where/condition";
import { Matcher } from "../where/matcher";

/** A record's id and metadata, and the location of its vector. */
export interface Entry {
  readonly id: string;
  readonly metadataText: string;
  /** The slot of the record in a file, or -1 in a collection without one. */
  slot: number;
  segment: Segment;
  row: number;
}

/** A condition, and a string that is equal for equal conditions. */
export interface KeyedCondition {
  readonly condition: Condition;
  readonly key: string;
}

/** The multiply-adds of a scan between two yields to the event loop: about 15 ms. */
const CHUNK_OPERATION_COUNT = 1e9;
const MAX_CHUNK_QUERY_COUNT = 1024;
const MAX_CACHED_CONDITION_COUNT = 32;

/** An index, and the entry of each of its rows. */
export class Segment {
  readonly index: NeighborIndex;
  /** Whether compaction built it, with the index type that the collection's settings call for. */
  readonly isOptimized: boolean;
  /** The entry of each row, or undefined for a deleted one. */
  readonly entries: (Entry | undefined)[] = [];
  /** The number of rows that are not deleted. */
  liveCount = 0;
  private readonly deletedRows = new IdSet();
  private readonly matcher = new Matcher(this.entries);
  /** The live rows that satisfy recent conditions, by key. */
  private readonly matchCache = new Map<string, IdSet>();

  /** Vectors of the last rows, which are not in the index yet. One `add` of many is far cheaper than many of few. */
  private pendingVectors: Matrix[] = [];

  constructor(index: NeighborIndex, isOptimized: boolean) {
    this.index = index;
    this.isOptimized = isOptimized;
  }

  /** Takes over the vectors of the next rows. They enter the index when it is next read. */
  appendVectors(vectors: Matrix): void {
    this.pendingVectors.push(vectors);
  }

  /** Adds the pending vectors to the index. If that fails, they stay pending. */
  flush(): void {
    const chunks = this.pendingVectors;
    if (chunks.length === 0) return;
    this.index.add(
      chunks.length === 1
        ? chunks[0]
        : chunks.flatMap((chunk) => Array.from({ length: chunk.rows }, (_, row) => rowOf(chunk, row))),
    );
    this.pendingVectors = [];
  }

  /** Assigns the next row of the index to `entry`, or marks that row as deleted. */
  appendEntry(entry: Entry | undefined): void {
    const row = this.entries.push(entry) - 1;
    if (this.matchCache.size > 0) this.matchCache.clear();
    if (!entry) this.deletedRows.add(row);
    else {
      entry.segment = this;
      entry.row = row;
      this.liveCount++;
    }
  }

  /** Marks a live row as deleted. */
  deleteRow(row: number): void {
    this.entries[row] = undefined;
    this.liveCount--;
    this.deletedRows.add(row);
    for (const rows of this.matchCache.values()) rows.delete(row);
  }

  /** The vector in a row, which may be deleted, as a view that is valid until any index is next used. */
  viewVector(row: number): ArrayLike<number> {
    this.flush();
    return viewPoint(this.index, row);
  }

  /** The entries that are not deleted. */
  getLiveEntries(): Entry[] {
    return this.entries.filter((entry) => entry !== undefined);
  }

  /** The live rows that satisfy a condition. */
  async findRows({ condition, key }: KeyedCondition): Promise<IdSet> {
    const { matchCache } = this;
    const rows = matchCache.get(key) ?? new IdSet(await this.matcher.findRows(condition));
    // A Map iterates in order of insertion, so its first key is the least recently used.
    matchCache.delete(key);
    matchCache.set(key, rows);
    if (matchCache.size > MAX_CACHED_CONDITION_COUNT) matchCache.delete(matchCache.keys().next().value as string);
    return rows;
  }

  /** Merges this segment's neighbors of each query into `results`, which keep their `k` nearest by distance. */
  async search(queries: Matrix, k: number, filter: KeyedCondition | undefined, results: Neighbor[][]): Promise<void> {
    this.flush();
    const { index, entries } = this;
    const include = filter && (await this.findRows(filter));
    if ((include?.size ?? this.liveCount) === 0) return;
    const options: SearchOptions = {
      include,
      exclude: include || this.liveCount === entries.length ? undefined : this.deletedRows,
      maxDistance: queries.rows === 1 ? results[0][k - 1]?.distance : undefined,
    };
    const chunkSize = Math.min(Math.ceil(CHUNK_OPERATION_COUNT / (entries.length * index.cols)), MAX_CHUNK_QUERY_COUNT);
    for (let start = 0; start < queries.rows; start += chunkSize) {
      await yieldIfDue();
      const batch =
        queries.rows === 1
          ? [index.search(queries.data, k, options)]
          : index.searchBatch(sliceRows(queries, start, start + chunkSize), k, options);
      let query = start;
      for (const { ids: rows, distances } of batch) {
        const neighbors = results[query++];
        for (let i = 0; i < rows.length; i++) {
          const { id, metadataText } = entries[rows[i]] as Entry;
          neighbors.push({ id, distance: distances[i], metadataText });
        }
        neighbors.sort((a, b) => a.distance - b.distance).splice(k);
      }
    }
  }
}
