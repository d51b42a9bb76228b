// Approximate indexes, kept in the file because they are slow to build. The records table is the source of truth: a cache
// that is damaged, stale or unknown is dropped, and its index is built again.
//
// A row's header lists the slot of each indexed record. A page of padding moves the rest of the row to overflow pages,
// which SQLite never copies, and zeroes when it frees them.
import { LoadError, readContainer, writeContainer } from "@knnkit/core";
import { assertValidField, validateFloat64Array } from "@knnkit/core/internal";
import { loadIndex } from "@knnkit/indexes";
import { type Entry, Segment } from "../local/segment";
import type { CollectionSettings } from "../settings";
import type { Connection } from "./connection";
import { PAGE_BYTES } from "./schema";

const KIND = "CollectionIndex";

interface CacheHeader {
  readonly recall: number | undefined;
  readonly slots: Float64Array;
}

/** A cached index, whose segment has no entries yet, and the slot of the record in each row. */
export interface LoadedCache {
  readonly segment: Segment;
  readonly slots: Float64Array;
}

/** The table of cached indexes. */
export class IndexCache {
  private readonly connection: Connection;
  private readonly settings: CollectionSettings;
  /** The range of slots in each valid cache, by cache id. */
  private readonly slotRanges = new Map<number, readonly [first: number, last: number]>();
  private readonly idBySegment = new WeakMap<Segment, number>();

  constructor(connection: Connection, settings: CollectionSettings) {
    this.connection = connection;
    this.settings = settings;
  }

  /** Loads the caches that suit the settings. Writes nothing. */
  async load(): Promise<LoadedCache[]> {
    const caches: LoadedCache[] = [];
    for (const id of await this.listIds()) {
      try {
        caches.push(this.register(id, await this.loadCache(id)));
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
      }
    }
    return caches;
  }

  /** Drops every cache but those of `segments`. */
  async retain(segments: readonly Segment[]): Promise<void> {
    const retainedIds = segments.map((segment) => this.getCacheId(segment));
    for (const id of await this.listIds()) if (!retainedIds.includes(id)) await this.drop(id);
  }

  /** Drops the caches that may hold the vector of any of `entries`. */
  async invalidate(entries: readonly Entry[]): Promise<void> {
    for (const [id, [first, last]] of this.slotRanges) {
      if (entries.some(({ slot }) => slot >= first && slot <= last)) await this.drop(id);
    }
  }

  /** Makes the table hold the indexes of `segments`, which have no deleted rows, and no others. */
  async save(segments: readonly Segment[]): Promise<void> {
    await this.retain(segments);
    for (const segment of segments.filter((one) => this.getCacheId(one) === undefined)) {
      const slots = Float64Array.from(segment.getLiveEntries(), ({ slot }) => slot);
      const header: CacheHeader = { recall: this.settings.recall, slots };
      // No two segments share a slot, so one of its slots identifies a cache.
      const values = [slots[0], writeContainer(KIND, header), segment.index.toBytes()];
      await this.connection.runTransaction([
        `INSERT INTO index_cache VALUES (?, zeroblob(${PAGE_BYTES}), ?, ?)`,
        [values],
      ]);
      this.register(slots[0], { segment, slots });
    }
  }

  private getCacheId(segment: Segment): number | undefined {
    const id = this.idBySegment.get(segment);
    return id !== undefined && this.slotRanges.has(id) ? id : undefined;
  }

  private register(id: number, cache: LoadedCache): LoadedCache {
    const sorted = cache.slots.toSorted();
    this.slotRanges.set(id, [sorted[0], sorted[sorted.length - 1]]);
    this.idBySegment.set(cache.segment, id);
    return cache;
  }

  private async listIds(): Promise<number[]> {
    return (await this.connection.select<{ id: number }>("SELECT id FROM index_cache")).map(({ id }) => id);
  }

  private async loadCache(id: number): Promise<LoadedCache> {
    const readColumn = async (column: string): Promise<Uint8Array> =>
      (await this.connection.selectBlobs(`SELECT id AS key, ${column} AS bytes FROM index_cache WHERE id = ?`, id))
        .bytes;
    const slots = readContainer(await readColumn("header"), {
      [KIND]: (header: CacheHeader): Float64Array => {
        assertValidField(header.recall === this.settings.recall, "the recall");
        return validateFloat64Array("slots", header.slots);
      },
    });
    const index = loadIndex(await readColumn("bytes"));
    if (index.cols !== this.settings.dimensions || index.size !== slots.length || index.nextId !== slots.length) {
      throw new LoadError("invalid", "a cached index does not match its header");
    }
    return { segment: new Segment(index, true), slots };
  }

  private async drop(id: number): Promise<void> {
    await this.connection.runTransaction(["DELETE FROM index_cache WHERE id = ?", [[id]]]);
    this.slotRanges.delete(id);
  }
}
