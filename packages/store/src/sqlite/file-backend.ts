// The local backend with a SQLite file behind it. Every write commits to the file before it becomes visible in memory.
import { LocalBackend } from "../local/local-backend";
import type { Entry, Segment } from "../local/segment";
import { type RecordBatch, selectRecords } from "../records";
import { type CollectionSettings, isApproximate } from "../settings";
import type { Connection } from "./connection";
import { IndexCache } from "./index-cache";
import { RecordTable } from "./record-table";
import { createDamageError } from "./schema";

/** Records in memory and in a file. */
export class FileBackend extends LocalBackend {
  private readonly connection: Connection;
  private readonly settings: CollectionSettings;
  private readonly records: RecordTable;
  private readonly cache: IndexCache;

  constructor(connection: Connection, settings: CollectionSettings) {
    super(settings);
    this.connection = connection;
    this.settings = settings;
    this.records = new RecordTable(connection, settings.dimensions);
    this.cache = new IndexCache(connection, settings);
  }

  /** Reads and verifies all records. It writes, to drop stale caches, only after that has succeeded. */
  async load(): Promise<void> {
    const caches = await this.cache.load();
    // The entry of each slot whose vector is in a cached index already.
    const cachedEntries = new Map<number, Entry | undefined>();
    for (const { slots } of caches) for (const slot of slots) cachedEntries.set(slot, undefined);
    let recordCount = 0;
    for await (const chunk of this.records.readChunks(this.segments.mutableCapacity)) {
      const uncachedRows = Array.from(chunk.slots.keys()).filter((row) => !cachedEntries.has(chunk.slots[row]));
      const entries = this.insertLoaded(selectRecords(chunk, uncachedRows));
      for (const [i, row] of uncachedRows.entries()) entries[i].slot = chunk.slots[row];
      for (const [row, slot] of chunk.slots.entries()) {
        if (!cachedEntries.has(slot)) continue;
        const entry = {
          id: chunk.ids[row],
          metadataText: chunk.metadataTexts[row],
          slot,
          segment: caches[0].segment,
          row: 0,
        };
        cachedEntries.set(slot, entry);
        this.entryById.set(entry.id, entry);
      }
      recordCount += chunk.ids.length;
    }
    if (recordCount !== this.entryById.size) throw createDamageError(this.connection.path, "two records have one id");
    for (const { segment, slots } of caches) {
      for (const slot of slots) {
        segment.appendEntry(cachedEntries.get(slot));
        cachedEntries.delete(slot);
      }
      this.segments.addSegment(segment);
    }
    await this.cache.retain(this.getCacheableSegments());
  }

  override async optimize(runExclusively: (operation: () => Promise<void>) => Promise<void>): Promise<void> {
    await super.optimize(runExclusively);
    await runExclusively(() => this.cache.save(this.getCacheableSegments()));
  }

  override async close(): Promise<void> {
    const segments = this.getCacheableSegments();
    await super.close();
    // Every record is committed already, so a cache that does not fit on the disk loses nothing.
    await this.cache.save(segments).catch(() => undefined);
    await this.connection.close();
  }

  protected override async commit(
    removed: readonly Entry[],
    added: readonly Entry[],
    batch: RecordBatch | undefined,
  ): Promise<void> {
    await this.cache.invalidate(removed);
    const slots = await this.records.write(
      removed.map(({ slot }) => slot),
      batch,
    );
    for (const [row, slot] of slots.entries()) added[row].slot = slot;
  }

  /** An exact index builds as fast as it loads, and one with a deleted row would put that vector back in the file. */
  private getCacheableSegments(): Segment[] {
    if (!isApproximate(this.settings)) return [];
    return this.segments.sealed.filter((one) => one.isOptimized && one.liveCount === one.entries.length);
  }
}
