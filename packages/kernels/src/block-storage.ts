// The kinds of memory that can hold a block: a buffer, a dedicated memory, or a memory shared with workers.
//
// In a shared memory, each search on a worker locks one region for its scratch space:
//
//   | a lock for each region | block | region 0 | region 1 | ... | the owner's scratch space
import { type Arena, FIRST_BLOCK_ADDRESS, selectArena } from "./arena";
import { alignToCacheLine, createMemory, type KernelHost, LinearMemory, MAX_MEMORY_BYTES } from "./linear-memory";

/** The size of a worker's scratch region, which is more than any search needs. */
const REGION_BYTES = 41_943_040;
/** The maximum number of regions: their 4-byte locks precede the block. */
const MAX_REGION_COUNT = FIRST_BLOCK_ADDRESS / 4;

/** Holds the bytes of a block. */
export interface BlockStorage {
  /** The address of the block in the memory that `open` last returned. */
  readonly base: number;
  /** Makes the block readable and pushes a frame. */
  open(host: KernelHost | undefined): LinearMemory;
  /** Ends what `open` began. */
  close(memory: LinearMemory): void;
  /** A view of the first `size` bytes. */
  viewBytes(size: number): Uint8Array;
}

/** What a worker needs to read a block in shared memory. */
export interface SharedMemoryHandle {
  readonly memory: WebAssembly.Memory;
  readonly size: number;
  readonly regionCount: number;
}

function getBlockEnd(size: number): number {
  return FIRST_BLOCK_ADDRESS + alignToCacheLine(size);
}

/** An ordinary buffer, which is copied into an arena when it is opened and stays cached there until an eviction. */
export class BufferStorage implements BlockStorage {
  base: number = FIRST_BLOCK_ADDRESS;
  private readonly bytes: Uint8Array;
  /** The arena and the epoch in which the block was last cached. */
  private arena: Arena | undefined = undefined;
  private epoch = 0;

  /** Takes ownership of `bytes`. */
  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  open(host: KernelHost | undefined): LinearMemory {
    if (this.arena?.epoch !== this.epoch) return this.copyToArena(host);
    const memory = this.arena.memory as LinearMemory;
    memory.pushFrame(host);
    return memory;
  }

  close(memory: LinearMemory): void {
    memory.popFrame();
  }

  viewBytes(size: number): Uint8Array {
    return this.bytes.subarray(0, size);
  }

  private copyToArena(host: KernelHost | undefined): LinearMemory {
    const byteLength = alignToCacheLine(this.bytes.length);
    const arena = selectArena(byteLength);
    const memory = arena.memory as LinearMemory;
    memory.pushFrame(host);
    if (arena.end + byteLength <= arena.capacity) {
      if (this.arena) arena.reloadedBytes += byteLength;
      this.arena = arena;
      this.epoch = arena.epoch;
      this.base = arena.end;
      arena.end += byteLength;
    } else {
      try {
        this.base = memory.allocate(byteLength);
      } catch (error) {
        memory.popFrame();
        throw error;
      }
    }
    memory.u8.set(this.bytes, this.base);
    return memory;
  }
}

/** A memory that holds one block at a fixed address. */
abstract class MemoryStorage implements BlockStorage {
  readonly base: number = FIRST_BLOCK_ADDRESS;
  readonly memory: LinearMemory;

  constructor(memory: WebAssembly.Memory, stackBase: number) {
    this.memory = new LinearMemory(memory, stackBase);
  }

  open(host: KernelHost | undefined): LinearMemory {
    this.memory.pushFrame(host);
    return this.memory;
  }

  close(memory: LinearMemory): void {
    memory.popFrame();
  }

  viewBytes(size: number): Uint8Array {
    return this.memory.u8.subarray(this.base, this.base + size);
  }
}

/** A memory that one thread owns. It is the only kind that is written in place. */
export class DedicatedStorage extends MemoryStorage {
  /** Copies `bytes` into a new memory with space for a block of `capacity`. If `isShared`, other threads can borrow it. */
  constructor(bytes: Uint8Array, capacity: number, isShared = false) {
    super(createMemory(FIRST_BLOCK_ADDRESS + capacity, isShared), getBlockEnd(bytes.length));
    this.memory.u8.set(bytes, this.base);
  }

  /** Grows the memory if necessary, and starts the scratch stack after a block of `size`. */
  resize(size: number): void {
    this.memory.reserve(getBlockEnd(size));
    this.memory.stackBase = getBlockEnd(size);
  }
}

/** The shared memory of a block that another thread is building. That thread assigns the range of the scratch stack. */
export class BorrowedStorage extends MemoryStorage {}

/** A shared memory, on the thread that owns the block. It is read-only, since workers may read it at any time. */
export class SharedStorage extends MemoryStorage {
  readonly handle: SharedMemoryHandle;

  /** Copies `bytes` into a new shared memory. */
  constructor(bytes: Uint8Array, regionCount: number) {
    const stackBase = getBlockEnd(bytes.length) + regionCount * REGION_BYTES;
    super(createMemory(stackBase, true), stackBase);
    this.memory.u8.set(bytes, this.base);
    this.handle = { memory: this.memory.memory, size: bytes.length, regionCount };
  }
}

/** The number of scratch regions for a block of `size`: one for each worker and two spare, as far as they fit. */
export function computeRegionCount(size: number, workerCount: number): number {
  const availableCount = Math.floor((MAX_MEMORY_BYTES - getBlockEnd(size)) / REGION_BYTES) - 1;
  return Math.max(Math.min(workerCount + 2, MAX_REGION_COUNT, availableCount), 1);
}

/** A shared memory, on a worker. Call `lockRegion` before each `open`. */
export class ReplicaStorage extends MemoryStorage {
  private readonly locks: Int32Array;
  private readonly regionsAddress: number;
  private regionIndex = 0;

  constructor({ memory, size, regionCount }: SharedMemoryHandle) {
    super(memory, 0);
    this.locks = new Int32Array(memory.buffer, 0, regionCount);
    this.regionsAddress = getBlockEnd(size);
  }

  /** Acquires a scratch region, unless an open frame holds one. Returns false if all are locked. */
  lockRegion(): boolean {
    const { memory, locks } = this;
    if (memory.depth > 0) return true;
    for (let i = 0; i < locks.length; i++) {
      if (Atomics.compareExchange(locks, i, 0, 1) !== 0) continue;
      this.regionIndex = i;
      memory.stackBase = this.regionsAddress + i * REGION_BYTES;
      memory.stackLimit = memory.stackBase + REGION_BYTES;
      return true;
    }
    return false;
  }

  override close(memory: LinearMemory): void {
    memory.popFrame();
    if (memory.depth === 0) Atomics.store(this.locks, this.regionIndex, 0);
  }
}
