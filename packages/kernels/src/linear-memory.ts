// One WebAssembly memory, and the stack of scratch space above its resident data.
//
//   0                       stackBase               stackPointer
//   | blocks (see block.ts) | frame 1 | frame 2 ... |   free, grown on demand
//
// Kernels keep their state in globals and have no static data in the memory. A frame opens inside another when a
// filter or custom metric starts a nested search; each depth has its own instances, so the outer globals are unchanged.
import { OutOfMemoryError } from "@knnkit/core";
import { compileModule, type KernelModule } from "./module";

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
const EXTRA_PAGES = 512;

/** The maximum size of one memory: 32-bit addresses, less a page so that none wraps around. */
export const MAX_MEMORY_BYTES: number = (MAX_PAGES - 1) * PAGE_BYTES;

/** Kernels load whole vectors and tiles, so they may read (and never use) this far past the end of an array. */
const OVERREAD_BYTES = 256;

/** Rounds a size up to whole cache lines. */
export function alignToCacheLine(bytes: number): number {
  // Integer arithmetic, where it applies, saves a single search about 2%.
  return bytes === (bytes & 0x3fff_ffff) ? (bytes + 63) & ~63 : Math.ceil(bytes / 64) * 64;
}

/** The JavaScript that a running kernel can call. */
export interface KernelHost {
  /** Consumes the candidates in the buffer at this address, and lowers its pruning threshold. */
  flush(bufferAddress: number): void;
  /** A custom metric's distance between the float64 vector at `query` and the vector of element type `type` at `row`. */
  distance(memory: LinearMemory, query: number, row: number, type: number): number;
}

interface Frame {
  start: number;
  host: KernelHost | undefined;
  /** So few are used that a linear search is faster than a `Map`. */
  readonly instances: { module: KernelModule<unknown>; exports: unknown }[];
}

function createOutOfMemoryError(bytes: number, cause?: unknown): OutOfMemoryError {
  const reason = bytes > MAX_MEMORY_BYTES ? "one WebAssembly memory holds at most 4 GiB" : "the system refused them";
  return new OutOfMemoryError(`out of memory: ${Math.ceil(bytes / 2 ** 20)} MiB are needed, and ${reason}`, { cause });
}

/**
 * A new memory of at least `bytes`, plus the scratch space of most searches. Pages cost nothing until they are
 * touched, whereas the first memory to grow makes V8 add a check to every typed array access in the process.
 */
export function createMemory(bytes: number, shared: boolean): WebAssembly.Memory {
  if (bytes > MAX_MEMORY_BYTES) throw createOutOfMemoryError(bytes);
  try {
    return new WebAssembly.Memory({
      initial: Math.min(Math.ceil(bytes / PAGE_BYTES) + EXTRA_PAGES, MAX_PAGES),
      maximum: MAX_PAGES,
      shared,
    });
  } catch (cause) {
    throw createOutOfMemoryError(bytes, cause);
  }
}

/**
 * A memory that kernels run on. Its views are replaced when it grows, so read them again after
 * `allocate`, and after any call into a caller's code.
 */
export class LinearMemory {
  /** The memory as bytes. */
  u8!: Uint8Array;
  /** The memory as signed bytes. */
  i8!: Int8Array;
  /** The memory as float16 numbers. */
  f16!: Float16Array;
  /** The memory as float32 numbers. */
  f32!: Float32Array;
  /** The memory as 32-bit words. */
  u32!: Uint32Array;
  /** The memory as float64 numbers. */
  f64!: Float64Array;
  /** The number of open frames. */
  depth = 0;
  /** Where the next allocation starts. Setting it back frees what was allocated since. */
  stackPointer = 0;
  private readonly frames: Frame[] = [];

  /** Scratch space starts at `stackBase` and ends before `stackLimit`. */
  constructor(
    readonly memory: WebAssembly.Memory,
    public stackBase: number,
    public stackLimit: number = MAX_MEMORY_BYTES,
  ) {
    this.refreshViews();
  }

  /** Whether workers can see this memory. */
  get shared(): boolean {
    return this.memory.buffer[Symbol.toStringTag] !== "ArrayBuffer";
  }

  /** Opens a frame of scratch space. Pair it with `popFrame` in a `finally`. */
  pushFrame(host?: KernelHost): void {
    if (this.depth === 0) this.stackPointer = this.stackBase;
    this.frames[this.depth] ??= { start: 0, host, instances: [] };
    const frame = this.frames[this.depth++];
    frame.start = this.stackPointer;
    frame.host = host;
  }

  /** Closes the innermost frame and frees its scratch space. */
  popFrame(): void {
    const frame = this.frames[--this.depth];
    this.stackPointer = frame.start;
    frame.host = undefined;
  }

  /** The address of `bytes` of scratch space in the innermost frame. It is aligned to 64 bytes and not cleared. */
  allocate(bytes: number): number {
    const address = this.stackPointer;
    const end = address + alignToCacheLine(bytes);
    if (end > this.stackLimit || end + OVERREAD_BYTES > this.u8.length) this.reserve(end);
    this.stackPointer = end;
    return address;
  }

  /** Grows the memory until it reaches the address `end`. */
  reserve(end: number): void {
    if (end > this.stackLimit) throw createOutOfMemoryError(end);
    const pages = Math.ceil((end + OVERREAD_BYTES - this.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (pages > 0) this.memory.grow(pages);
    } catch (cause) {
      throw createOutOfMemoryError(end, cause);
    }
    this.refreshViews();
  }

  /** The functions of a module, bound to this memory and to the innermost frame. */
  kernels<Exports>(module: KernelModule<Exports>): Exports {
    const frame = this.frames[this.depth - 1];
    const { instances } = frame;
    for (let i = 0; i < instances.length; i++)
      if (instances[i].module === module) return instances[i].exports as Exports;
    return this.instantiate(module, frame) as Exports;
  }

  private instantiate(module: KernelModule<unknown>, frame: Frame): unknown {
    // Addresses above 2 GiB arrive as negative numbers.
    const host = {
      flush: (bufferAddress: number): void => (frame.host as KernelHost).flush(bufferAddress >>> 0),
      distance: (query: number, row: number, type: number): number =>
        (frame.host as KernelHost).distance(this, query >>> 0, row >>> 0, type),
    };
    const imports: WebAssembly.Imports = { env: { memory: this.memory }, host };
    for (const name in module.dependencies)
      imports[name] = this.kernels(module.dependencies[name]) as WebAssembly.Exports;
    const { exports } = new WebAssembly.Instance(compileModule(module, this.shared), imports);
    frame.instances.push({ module, exports });
    return exports;
  }

  private refreshViews(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.i8 = new Int8Array(buffer);
    this.f16 = new Float16Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}
