// The segments of a local collection. New vectors go into a small mutable segment, which is sealed when it is full.
// Sealed segments never grow, and compaction replaces them in the background.
import { type Matrix, sliceRows } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import type { Neighbor } from "../neighbors";
import type { RecordBatch } from "../records";
import type { CollectionSettings } from "../settings";
import { indexEntries, isFragmented, planCompaction } from "./compaction";
import { type Entry, type KeyedCondition, Segment } from "./segment";

/** The limits of the mutable segment bound the time that one `add` to its index takes. */
const MAX_MUTABLE_ROWS = 8192;
const MAX_MUTABLE_VALUES = 2 ** 21;
/** Indexing waits for this many queries, so that a bulk load or a short script does not pay for it. */
const QUERIES_BEFORE_INDEXING = 8;

/** All vectors of a local collection. */
export class SegmentSet {
  /** The sealed segments, largest first. The array is replaced and never changed, so a search can keep it. */
  sealed: readonly Segment[] = [];
  /** The number of rows at which the mutable segment is sealed. */
  readonly mutableCapacity: number;
  private mutable: Segment | undefined = undefined;
  private readonly settings: CollectionSettings;
  private queriesSinceSeal = 0;
  private compaction: Promise<void> | undefined = undefined;
  /** After a failure, only `optimize` tries again, and so reports the error. Searches are correct without compaction. */
  private hasCompactionFailed = false;
  private readonly abortController = new AbortController();

  constructor(settings: CollectionSettings) {
    this.settings = settings;
    this.mutableCapacity = Math.min(MAX_MUTABLE_ROWS, Math.ceil(MAX_MUTABLE_VALUES / settings.dimensions));
  }

  /** All segments. */
  getSegments(): readonly Segment[] {
    return this.mutable ? [...this.sealed, this.mutable] : this.sealed;
  }

  /** Adds a sealed segment. */
  addSegment(segment: Segment): void {
    this.sealed = [...this.sealed, segment].sort((a, b) => b.liveCount - a.liveCount);
  }

  /** Adds the records of `batch`, whose vectors it keeps until `flush`, and pushes their entries onto `entries`, which is also right after a failure. */
  append({ ids, vectors, metadataTexts }: RecordBatch, entries: Entry[]): void {
    const capacity = this.mutableCapacity;
    for (let start = 0; start < vectors.rows; ) {
      this.mutable ??= new Segment(new BruteForce([], { metric: this.settings.metric }), false);
      const segment = this.mutable;
      const chunk = sliceRows(vectors, start, start + capacity - segment.entries.length);
      segment.appendVectors(chunk);
      for (const end = start + chunk.rows; start < end; start++) {
        const entry = {
          id: ids[start],
          metadataText: metadataTexts[start],
          slot: -1,
          segment,
          row: 0,
        };
        segment.appendEntry(entry);
        entries.push(entry);
      }
      if (segment.entries.length === capacity) this.seal();
    }
    // The remainder of a large batch would keep all of its array alive.
    if (vectors.rows > capacity) this.flush();
  }

  /** The `k` nearest live records of each query, by distance. */
  async search(queries: Matrix, k: number, filter: KeyedCondition | undefined): Promise<Neighbor[][]> {
    const results = Array.from({ length: queries.rows }, (): Neighbor[] => []);
    for (const segment of this.getSegments()) await segment.search(queries, k, filter, results);
    this.queriesSinceSeal += queries.rows;
    if (this.queriesSinceSeal >= QUERIES_BEFORE_INDEXING) {
      this.compactInBackground((segment) => !segment.isOptimized || isFragmented(segment));
    }
    return results;
  }

  /** Starts to free the memory of deleted rows, if there are enough of them. */
  reclaimDeletedRows(): void {
    this.sealed = this.sealed.filter(({ liveCount }) => liveCount > 0);
    this.compactInBackground(isFragmented);
  }

  /** Ends the use of the arrays that `append` was given. */
  flush(): void {
    this.mutable?.flush();
  }

  /** Seals the mutable segment, if there is one. */
  seal(): void {
    this.flush();
    if (this.mutable) this.addSegment(this.mutable);
    this.mutable = undefined;
    this.queriesSinceSeal = 0;
  }

  /** Rebuilds the segments that are sealed now, unless they are optimized and have no deleted row. */
  async optimize(): Promise<void> {
    while (this.compaction) await this.compaction.catch(() => undefined);
    const outdated = new Set(this.sealed.filter((one) => !one.isOptimized || one.liveCount < one.entries.length));
    await this.startCompaction((segment) => outdated.has(segment));
    this.hasCompactionFailed = false;
  }

  /** Stops compaction, and drops all segments. */
  async close(): Promise<void> {
    this.abortController.abort();
    await this.compaction?.catch(() => undefined);
    this.sealed = [];
    this.mutable = undefined;
  }

  private compactInBackground(needsRebuild: (segment: Segment) => boolean): void {
    if (this.compaction || this.hasCompactionFailed || !this.sealed.some(needsRebuild)) return;
    this.startCompaction(needsRebuild).catch(() => {
      this.hasCompactionFailed = true;
    });
  }

  private startCompaction(needsRebuild: (segment: Segment) => boolean): Promise<void> {
    this.compaction = this.compact(needsRebuild).finally(() => {
      this.compaction = undefined;
    });
    return this.compaction;
  }

  private async compact(needsRebuild: (segment: Segment) => boolean): Promise<void> {
    while (this.sealed.some(needsRebuild)) {
      const replaced = planCompaction(this.sealed, needsRebuild);
      const entries = replaced.flatMap((segment) => segment.getLiveEntries());
      const segment = new Segment(await indexEntries(entries, this.settings, this.abortController.signal), true);
      // An entry that was deleted during the build is no longer in its old row.
      for (const entry of entries) segment.appendEntry(entry.segment.entries[entry.row]);
      this.sealed = this.sealed.filter((other) => !replaced.includes(other));
      if (segment.liveCount > 0) this.addSegment(segment);
    }
  }
}
