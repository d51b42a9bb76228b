// The backend that keeps every record in this thread's memory. A subclass may also make the writes durable.
import type { Matrix } from "@knnkit/core";
import type { CollectionBackend, StoredRecord } from "../base-collection";
import { compareNeighbors, type Neighbor, searchThroughTies } from "../neighbors";
import type { RecordBatch } from "../records";
import type { CollectionSettings } from "../settings";
import type { Condition } from "../where/condition";
import type { Entry, KeyedCondition } from "./segment";
import { SegmentSet } from "./segment-set";

function addKey(condition: Condition): KeyedCondition {
  return { condition, key: JSON.stringify(condition) };
}

/** Records in memory. */
export class LocalBackend implements CollectionBackend {
  readonly hasConcurrentReads = false;
  /** The live entries. */
  readonly entryById: Map<string, Entry> = new Map();
  protected readonly segments: SegmentSet;

  constructor(settings: CollectionSettings) {
    this.segments = new SegmentSet(settings);
  }

  upsert(batch: RecordBatch): Promise<void> {
    return this.write(this.findEntries(batch.ids), batch);
  }

  async delete(selection: string[] | Condition): Promise<number> {
    const entries = Array.isArray(selection) ? this.findEntries(new Set(selection)) : await this.findMatches(selection);
    await this.write(entries, undefined);
    return entries.length;
  }

  async search(queries: Matrix, k: number, condition: Condition | undefined): Promise<Neighbor[][]> {
    const filter = condition && addKey(condition);
    // An index breaks ties by row, so the order by id needs every record at the k-th distance.
    const results = await searchThroughTies((rows, count) => this.segments.search(rows, count, filter), queries, k);
    return results.map((neighbors) => neighbors.sort(compareNeighbors).slice(0, k));
  }

  async get(ids: readonly string[]): Promise<(StoredRecord | undefined)[]> {
    return ids.map((id) => {
      const entry = this.entryById.get(id);
      if (!entry) return undefined;
      return { vector: new Float32Array(entry.segment.viewVector(entry.row)), metadataText: entry.metadataText };
    });
  }

  async count(condition: Condition | undefined): Promise<number> {
    if (!condition) return this.entryById.size;
    const filter = addKey(condition);
    let count = 0;
    for (const segment of this.segments.getSegments()) count += (await segment.findRows(filter)).size;
    return count;
  }

  async optimize(runExclusively: (operation: () => Promise<void>) => Promise<void>): Promise<void> {
    await runExclusively(async () => this.segments.seal());
    await this.segments.optimize();
  }

  async close(): Promise<void> {
    await this.segments.close();
    this.entryById.clear();
  }

  /** Adds saved records, whose ids are new, and returns their entries. */
  insertLoaded(batch: RecordBatch): Entry[] {
    const entries: Entry[] = [];
    this.segments.append(batch, entries);
    this.segments.flush();
    for (const entry of entries) this.entryById.set(entry.id, entry);
    return entries;
  }

  /** Makes a write durable, or rejects. `added` holds the entry of each record of `batch`. */
  protected async commit(
    _removed: readonly Entry[],
    _added: readonly Entry[],
    _batch: RecordBatch | undefined,
  ): Promise<void> {}

  /** Deletes `removed` and inserts `batch`, or changes nothing. No read runs meanwhile, so none sees the pending entries. */
  private async write(removed: readonly Entry[], batch: RecordBatch | undefined): Promise<void> {
    const added: Entry[] = [];
    try {
      // Appending comes first, since it can run out of memory and a commit cannot be undone.
      if (batch) this.segments.append(batch, added);
      await this.commit(removed, added, batch);
    } catch (error) {
      for (const { segment, row } of added) segment.deleteRow(row);
      throw error;
    }
    for (const { id, segment, row } of removed) {
      segment.deleteRow(row);
      if (!batch) this.entryById.delete(id);
    }
    for (const entry of added) this.entryById.set(entry.id, entry);
    if (removed.length > 0) this.segments.reclaimDeletedRows();
  }

  private findEntries(ids: Iterable<string>): Entry[] {
    return Array.from(ids, (id) => this.entryById.get(id)).filter((entry) => entry !== undefined);
  }

  private async findMatches(condition: Condition): Promise<Entry[]> {
    const filter = addKey(condition);
    const entries: Entry[] = [];
    for (const segment of this.segments.getSegments()) {
      for (const row of await segment.findRows(filter)) entries.push(segment.entries[row] as Entry);
    }
    return entries;
  }
}
