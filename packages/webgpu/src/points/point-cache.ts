// Keeps the points of indexes on the device. Segments are immutable, so an update of an index uploads only its new
// segments. A segment is split into shards that fit in a binding. If memory runs out, shards are evicted, and uploaded
// again when they are next scanned.
import { createRandom, type Matrix, OutOfMemoryError } from "@knnkit/core";
import { DEFAULT_SEED } from "@knnkit/core/internal";
import { getSegmentStorage, type IndexAccess, type Segment, type VectorStorage } from "@knnkit/indexes/internal";
import { TILE_SIZE } from "../constants";
import { CommandList } from "../device/command-list";
import { BufferUsage, type DeviceContext } from "../device/device-context";
import type { StagingBuffers } from "../device/staging";
import { Frame } from "./frame";
import { encodeVectors, getVectorSetSizes, type VectorSet } from "./vector-set";

/** Each shard takes a few passes of its own, but a larger one may not fit in a small device at all. */
const MAX_SHARD_BYTES = 2 ** 30;
/** Keeps the number of tiles within the limit of a dispatch. */
const MAX_SHARD_ROW_COUNT = 2 ** 22;
/** `maxMemoryBytes` is divided into at least this many shards, of which all but one can stay on the device. */
const MIN_SHARD_COUNT = 4;

/** Consecutive rows of a segment. */
export interface Shard {
  readonly firstRow: number;
  readonly rowCount: number;
  /** Identifies the index, without keeping it alive. */
  readonly owner: ShardOwner;
}

/** The state that the shards of one index share. */
export interface ShardOwner {
  /** Whether the shards have had to evict each other. */
  isStreaming: boolean;
}

/** What the GPU search keeps for one segment. */
export interface DeviceSegment {
  readonly storage: VectorStorage;
  readonly frame: Frame;
  readonly shards: readonly Shard[];
}

/** The shards on one device. */
export class PointCache {
  /** The shards that are on the device, the least recently used first. */
  private readonly vectorSets = new Map<Shard, VectorSet>();
  private readonly indexes = new WeakMap<IndexAccess, { owner: ShardOwner; segments: Map<unknown, DeviceSegment> }>();
  private readonly finalizer = new FinalizationRegistry((shards: readonly Shard[]) => this.releaseShards(shards));
  private currentOwner: ShardOwner | undefined = undefined;
  private usedBytes = 0;

  constructor(
    private readonly context: DeviceContext,
    private readonly staging: StagingBuffers,
    private readonly maxBytes: number,
  ) {
    context.reclaimMemory = (): boolean => this.evictShard();
  }

  /** The current segments of an index, in order. Those that it no longer has are freed. */
  getSegments(access: IndexAccess): DeviceSegment[] {
    const { owner, segments: previous } = this.indexes.get(access) ?? { owner: { isStreaming: false } };
    const segments = new Map<unknown, DeviceSegment>();
    for (const { segment } of access.segments.list) {
      segments.set(segment, previous?.get(segment) ?? this.createSegment(segment as Segment, access, owner));
    }
    for (const [segment, { shards }] of previous ?? []) if (!segments.has(segment)) this.releaseShards(shards);
    this.indexes.set(access, { owner, segments });
    return [...segments.values()];
  }

  /** The buffers of a shard, which is uploaded if necessary. They are valid until the next allocation. */
  async acquireShard(segment: DeviceSegment, shard: Shard, signal: AbortSignal): Promise<VectorSet> {
    this.currentOwner = shard.owner;
    const vectorSet = this.vectorSets.get(shard) ?? (await this.uploadShard(segment, shard, signal));
    this.vectorSets.delete(shard);
    this.vectorSets.set(shard, vectorSet);
    return vectorSet;
  }

  private createSegment(source: Segment, { metric }: IndexAccess, owner: ShardOwner): DeviceSegment {
    const storage = getSegmentStorage(source, metric);
    const frame = new Frame(storage);
    const shardCount = Math.ceil(storage.size / this.getMaxShardRowCount(frame.dimension));
    const shards = Array.from({ length: shardCount }, (_, i) => {
      const [firstRow, endRow] = [i, i + 1].map((j) => Math.floor((j * storage.size) / shardCount));
      return { firstRow, rowCount: endRow - firstRow, owner };
    });
    const segment = { storage, frame, shards };
    this.finalizer.register(segment, shards);
    return segment;
  }

  private getMaxShardRowCount(dimension: number): number {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.context.device.limits;
    const tileSizes = getVectorSetSizes(TILE_SIZE, dimension);
    const tileBytes = sumSizes(tileSizes);
    if (tileBytes > this.maxBytes) {
      const message = `maxMemoryBytes must be at least ${tileBytes} for dimension ${dimension}; got ${this.maxBytes}`;
      throw new OutOfMemoryError(message);
    }
    const tileCount = Math.min(
      Math.min(maxBufferSize, maxStorageBufferBindingSize, MAX_SHARD_BYTES) / Math.max(...tileSizes),
      this.maxBytes / MIN_SHARD_COUNT / tileBytes,
    );
    return Math.min(Math.max(Math.floor(tileCount), 1) * TILE_SIZE, MAX_SHARD_ROW_COUNT);
  }

  private async uploadShard({ storage, frame }: DeviceSegment, shard: Shard, signal: AbortSignal): Promise<VectorSet> {
    const { context } = this;
    const { firstRow, rowCount } = shard;
    const sizes = getVectorSetSizes(rowCount, frame.dimension);
    if (this.usedBytes + sumSizes(sizes) > this.maxBytes) {
      while (this.usedBytes + sumSizes(sizes) > this.maxBytes) this.evictShard();
      await context.device.queue.onSubmittedWorkDone();
    }
    function withRows(start: number, count: number, visit: (rows: Matrix) => void): void {
      signal.throwIfAborted();
      // A transform may run kernels, which can grow the memory and so detach a view of it.
      if (storage.transform.map) visit(storage.readRows(firstRow + start, count).points);
      else storage.block.withReadAccess((memory, base) => visit(storage.view(memory, base, firstRow + start, count)));
    }
    const buffers: GPUBuffer[] = [];
    try {
      for (const size of sizes) buffers.push(await context.allocateBuffer(size, BufferUsage.storage));
      const vectorSet = buffers as unknown as VectorSet;
      // In random order, the first tiles are a fair sample even of sorted points, and so give good thresholds.
      const positions = createRandom(DEFAULT_SEED).permutation(rowCount);
      const commands = await CommandList.create(context);
      await encodeVectors(context, this.staging, commands, { frame, positions, firstRow, withRows }, vectorSet);
      await commands.checkErrors();
      this.usedBytes += sumSizes(sizes);
      return vectorSet;
    } catch (error) {
      for (const buffer of buffers) context.destroyBuffer(buffer);
      throw error;
    }
  }

  /** Evicts the oldest shard of another index. Failing that, the newest: a cyclic scan needs that one last. */
  private evictShard(): boolean {
    const shards = [...this.vectorSets.keys()];
    const shard = shards.find(({ owner }) => owner !== this.currentOwner) ?? shards.at(-1);
    if (!shard) return false;
    shard.owner.isStreaming ||= shard.owner === this.currentOwner;
    this.destroyShard(shard);
    return true;
  }

  private releaseShards(shards: readonly Shard[]): void {
    this.context.runExclusively(() => {
      for (const shard of shards) this.destroyShard(shard);
    });
  }

  private destroyShard(shard: Shard): void {
    for (const buffer of this.vectorSets.get(shard) ?? []) {
      this.usedBytes -= buffer.size;
      this.context.destroyBuffer(buffer);
    }
    this.vectorSets.delete(shard);
  }
}

function sumSizes(sizes: readonly number[]): number {
  return sizes.reduce((sum, size) => sum + size, 0);
}
