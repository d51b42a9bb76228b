// The bytes of one segment. They hold offsets and never addresses, so they can be copied anywhere and still be searched.
// This file chooses the kind of storage; block-storage.ts implements each kind.
import { FIRST_BLOCK_ADDRESS, withScratch } from "./arena";
import {
  type BlockStorage,
  BorrowedStorage,
  BufferStorage,
  computeRegionCount,
  DedicatedStorage,
  ReplicaStorage,
  type SharedMemoryHandle,
  SharedStorage,
} from "./block-storage";
import type { KernelHost, LinearMemory } from "./linear-memory";

/** The maximum size of a block without a dedicated memory. */
const MAX_BUFFER_BYTES = 4_194_304;

/** A block in a form that can be posted to a worker: its bytes, or its shared memory. */
export type SharedBlock = Uint8Array | SharedMemoryHandle;

let writesToSharedMemory = false;

/** From now on, this thread writes every block in a shared memory of its own, which `Block.borrow` can use. */
export function enableSharedWrites(): void {
  writesToSharedMemory = true;
}

/** A relocatable range of bytes that kernels can read. */
export class Block {
  /** The address of the block in the memory that `open` last returned. */
  base: number = FIRST_BLOCK_ADDRESS;
  /** The length in bytes. */
  size = 0;
  private storage: BlockStorage = new BufferStorage(new Uint8Array(0));
  private readerCount = 0;

  /** Creates a worker's replica from the result of `shareWithWorkers`. */
  static fromShared(shared: SharedBlock): Block {
    const block = new Block();
    block.size = "memory" in shared ? shared.size : shared.length;
    if ("memory" in shared) block.storage = new ReplicaStorage(shared);
    else if (block.size <= MAX_BUFFER_BYTES) block.storage = new BufferStorage(shared);
    else block.storage = new DedicatedStorage(shared, block.size);
    return block;
  }

  /** Creates a block of `size` zeros, which the caller fills through `viewBytes` before it opens the block. */
  static allocate(size: number): Block {
    const block = new Block();
    block.size = size;
    if (size <= MAX_BUFFER_BYTES && !writesToSharedMemory) block.storage = new BufferStorage(new Uint8Array(size));
    else {
      const dedicated = new DedicatedStorage(new Uint8Array(0), size, writesToSharedMemory);
      dedicated.resize(size);
      block.storage = dedicated;
    }
    return block;
  }

  /** Gives this thread access to the block that another thread has open in `sharedMemory`. */
  static borrow(sharedMemory: WebAssembly.Memory): { block: Block; memory: LinearMemory } {
    const block = new Block();
    const storage = new BorrowedStorage(sharedMemory, 0);
    block.storage = storage;
    return { block, memory: storage.memory };
  }

  /** Whether the block must not be written now: it is open, or it belongs to another thread. */
  get isInUse(): boolean {
    return this.readerCount > 0 || this.storage instanceof ReplicaStorage;
  }

  /** Extends with zeros a block from `allocate` that has not been opened. */
  extend(size: number): void {
    if (this.storage instanceof DedicatedStorage) this.storage.resize(size);
    else {
      const extended = Block.allocate(size);
      extended.viewBytes().set(this.viewBytes());
      this.storage = extended.storage;
    }
    this.size = size;
  }

  /** A view of the bytes, which is valid until the block is opened or written. */
  viewBytes(): Uint8Array {
    return this.storage.viewBytes(this.size);
  }

  /** Makes the block readable at `base` and pushes a frame. Pair it with `close` in a `finally`. */
  open(host?: KernelHost): LinearMemory {
    // If all regions are locked, by other pools or by a terminated worker, this worker searches a private copy.
    if (this.storage instanceof ReplicaStorage && !this.storage.lockRegion()) {
      this.storage = new DedicatedStorage(this.storage.viewBytes(this.size), this.size);
    }
    const memory = this.storage.open(host);
    this.base = this.storage.base;
    this.readerCount++;
    return memory;
  }

  /** Ends what `open` began. */
  close(memory: LinearMemory): void {
    this.readerCount--;
    this.storage.close(memory);
  }

  /** Opens the block for the duration of `work`. */
  withReadAccess<Result>(work: (memory: LinearMemory, base: number) => Result): Result {
    const memory = this.open();
    try {
      return work(memory, this.base);
    } finally {
      this.close(memory);
    }
  }

  /**
   * Lets `work` write up to `capacity` bytes and return the new size. The first `keptSize` bytes are preserved, and the
   * rest start as zeros, so that no earlier data or query reaches a saved file. If `work` throws, the block has its
   * first `keptSize` bytes, possibly as `work` modified them.
   */
  withWriteAccess(
    keptSize: number,
    capacity: number,
    work: (memory: LinearMemory, base: number) => number,
    host?: KernelHost,
  ): void {
    const { storage } = this;
    if (storage instanceof BufferStorage && capacity <= MAX_BUFFER_BYTES && !writesToSharedMemory) {
      withScratch((memory) => {
        const base = memory.allocate(capacity);
        memory.u8.set(storage.viewBytes(keptSize), base);
        memory.u8.fill(0, base + keptSize, base + capacity);
        this.size = work(memory, base);
        this.storage = new BufferStorage(memory.u8.slice(base, base + this.size));
      }, host);
      return;
    }
    const isNewMemory = !(storage instanceof DedicatedStorage);
    const dedicated =
      storage instanceof DedicatedStorage
        ? storage
        : new DedicatedStorage(storage.viewBytes(keptSize), capacity, writesToSharedMemory);
    dedicated.resize(capacity);
    const { memory, base } = dedicated;
    if (!isNewMemory) memory.u8.fill(0, base + keptSize, base + capacity);
    this.storage = dedicated;
    this.base = base;
    this.size = keptSize;
    memory.pushFrame(host);
    try {
      this.size = work(memory, base);
    } finally {
      memory.popFrame();
      dedicated.resize(this.size);
    }
  }

  /** The message for `workerCount` workers. A large block moves to a shared memory if possible; any other is copied. */
  shareWithWorkers(workerCount: number): SharedBlock {
    const { storage, size } = this;
    if (storage instanceof BufferStorage) return storage.viewBytes(size);
    if (typeof SharedArrayBuffer === "function" && !this.isInUse) {
      const regionCount = computeRegionCount(size, workerCount);
      if (!(storage instanceof SharedStorage) || storage.handle.regionCount < regionCount) {
        this.storage = new SharedStorage(storage.viewBytes(size), regionCount);
      }
    }
    // Posting a view would copy the whole memory.
    return this.storage instanceof SharedStorage ? this.storage.handle : storage.viewBytes(size).slice();
  }
}
