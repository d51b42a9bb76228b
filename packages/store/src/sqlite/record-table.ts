// The table of records. Each row is a slot of fixed size, which is only ever appended or overwritten.
//
// When SQLite deletes a row it may move others between pages, and it leaves their old copies behind, even with
// secure_delete. An overwrite of the same length moves nothing. So a deleted record's slot is zeroed and later reused,
// and sizes are rounded up to a few classes so that a freed slot fits other records.
//
//   slot: | CRC-32 u32 | id length u32 | metadata length u32 | float32 vector | id | metadata JSON | zeros |
//
// Numbers are little-endian and text is UTF-8. The checksum covers the rest of the slot: SQLite has none, so a changed bit
// would otherwise be a wrong answer. A free slot is all zeros.
import { crc32 } from "node:zlib";
import type { RecordBatch } from "../records";
import type { BlobRows, Connection } from "./connection";
import { createDamageError } from "./schema";

const ID_LENGTH_OFFSET = 4;
const METADATA_LENGTH_OFFSET = 8;
const VECTOR_OFFSET = 12;
const MIN_TEXT_CAPACITY = 32;

/** Records that were read from the table, and the slot of each. */
export interface RecordChunk extends RecordBatch {
  readonly slots: readonly number[];
}

/** Rounds up to one of four sizes between two powers of two, which wastes at most a quarter. */
function roundTextLength(length: number): number {
  const step = Math.max(MIN_TEXT_CAPACITY, 2 ** (29 - Math.clz32(length)));
  return step * Math.ceil(length / step);
}

/** The slots of a file. */
export class RecordTable {
  private readonly connection: Connection;
  private readonly dimensions: number;
  private readonly textOffset: number;
  /** The byte length of each slot. Slots are numbered from 0. */
  private readonly slotSizes: number[] = [];
  private readonly freeSlotsBySize = new Map<number, number[]>();

  constructor(connection: Connection, dimensions: number) {
    this.connection = connection;
    this.dimensions = dimensions;
    this.textOffset = VECTOR_OFFSET + dimensions * Float32Array.BYTES_PER_ELEMENT;
  }

  /** Reads and verifies every record, once, before any write. Each chunk reuses the vector array of the one before. */
  async *readChunks(chunkSize: number): AsyncGenerator<RecordChunk> {
    const readFrom = (slot: number): Promise<BlobRows> =>
      this.connection.selectBlobs(
        "SELECT slot AS key, bytes FROM records WHERE slot >= ? ORDER BY slot LIMIT ?",
        slot,
        chunkSize,
      );
    const vectorBuffer = new Float32Array(chunkSize * this.dimensions);
    for (let rows = await readFrom(0); rows.keys.length > 0; ) {
      // The connection's thread reads the next chunk while this one is decoded and indexed.
      const nextRows = readFrom(this.slotSizes.length + rows.keys.length);
      nextRows.catch(() => undefined);
      yield this.decodeChunk(rows, vectorBuffer);
      rows = await nextRows;
    }
  }

  /** Frees `removedSlots` and writes `batch`, in one transaction. Returns the slot of each record of `batch`. */
  async write(removedSlots: readonly number[], batch: RecordBatch | undefined): Promise<number[]> {
    const { slotSizes } = this;
    const slotCount = slotSizes.length;
    const removedBySize = Map.groupBy(removedSlots, (slot) => slotSizes[slot]);
    const [appends, overwrites]: [Uint8Array, number][][] = [[], []];
    const takenFreeSlots: number[] = [];
    const slots = (batch ? this.encodeBatch(batch) : []).map((bytes) => {
      let slot = removedBySize.get(bytes.length)?.pop();
      if (slot === undefined) {
        slot = this.getFreeSlots(bytes.length).pop();
        if (slot !== undefined) takenFreeSlots.push(slot);
      }
      slot ??= slotSizes.push(bytes.length) - 1;
      (slot < slotCount ? overwrites : appends).push([bytes, slot]);
      return slot;
    });
    const freedSlots = [...removedBySize.values()].flat();
    try {
      await this.connection.runTransaction(
        ["INSERT INTO records (bytes, slot) VALUES (?, ?)", appends],
        ["UPDATE records SET bytes = ? WHERE slot = ?", overwrites],
        ["UPDATE records SET bytes = zeroblob(length(bytes)) WHERE slot = ?", freedSlots.map((slot) => [slot])],
      );
    } catch (error) {
      slotSizes.length = slotCount;
      this.releaseSlots(takenFreeSlots);
      throw error;
    }
    this.releaseSlots(freedSlots);
    return slots;
  }

  private getFreeSlots(size: number): number[] {
    return this.freeSlotsBySize.getOrInsert(size, []);
  }

  private releaseSlots(slots: readonly number[]): void {
    for (const slot of slots) this.getFreeSlots(this.slotSizes[slot]).push(slot);
  }

  /** The slot of each record, as views of one new buffer. */
  private encodeBatch({ ids, vectors: { data }, metadataTexts }: RecordBatch): Uint8Array[] {
    const { textOffset } = this;
    const vectorBytes = textOffset - VECTOR_OFFSET;
    const textLengths = ids.map((id, row) => [Buffer.byteLength(id), Buffer.byteLength(metadataTexts[row])]);
    const sizes = textLengths.map(
      ([idLength, metadataLength]) => textOffset + roundTextLength(idLength + metadataLength),
    );
    const buffer = new ArrayBuffer(sizes.reduce((sum, size) => sum + size, 0));
    let offset = 0;
    return sizes.map((size, row) => {
      const bytes = Buffer.from(buffer, offset, size);
      offset += size;
      bytes.writeUInt32LE(textLengths[row][0], ID_LENGTH_OFFSET);
      bytes.writeUInt32LE(textLengths[row][1], METADATA_LENGTH_OFFSET);
      bytes.set(new Uint8Array(data.buffer, data.byteOffset + row * vectorBytes, vectorBytes), VECTOR_OFFSET);
      bytes.write(ids[row] + metadataTexts[row], textOffset);
      bytes.writeUInt32LE(crc32(bytes.subarray(ID_LENGTH_OFFSET)));
      return bytes;
    });
  }

  private decodeChunk({ keys, lengths, bytes: allBytes }: BlobRows, vectorBuffer: Float32Array): RecordChunk {
    const { dimensions: cols, textOffset } = this;
    const vectorBytes = new Uint8Array(vectorBuffer.buffer);
    const [ids, metadataTexts, slots]: [string[], string[], number[]] = [[], [], []];
    let offset = allBytes.byteOffset;
    for (const [i, slot] of keys.entries()) {
      const bytes = Buffer.from(allBytes.buffer, offset, lengths[i]);
      offset += bytes.length;
      this.verifySlot(slot, bytes);
      this.slotSizes.push(bytes.length);
      const idEnd = textOffset + bytes.readUInt32LE(ID_LENGTH_OFFSET);
      const metadataEnd = idEnd + bytes.readUInt32LE(METADATA_LENGTH_OFFSET);
      if (metadataEnd === idEnd) {
        this.releaseSlots([slot]);
        continue;
      }
      bytes.copy(vectorBytes, ids.length * (textOffset - VECTOR_OFFSET), VECTOR_OFFSET, textOffset);
      ids.push(bytes.toString("utf8", textOffset, idEnd));
      metadataTexts.push(bytes.toString("utf8", idEnd, metadataEnd));
      slots.push(slot);
    }
    const vectors = { data: vectorBuffer.subarray(0, ids.length * cols), rows: ids.length, cols };
    return { ids, metadataTexts, slots, vectors };
  }

  private verifySlot(slot: number, bytes: Buffer): void {
    if (slot === this.slotSizes.length && bytes.length > this.textOffset) {
      if (bytes.readUInt32LE() === crc32(bytes.subarray(ID_LENGTH_OFFSET)) || bytes.every((byte) => byte === 0)) return;
    }
    throw createDamageError(
      this.connection.path,
      `slot ${this.slotSizes.length} is missing or does not match its checksum`,
    );
  }
}
