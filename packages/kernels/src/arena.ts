// Memory that small blocks and short computations share. Each WebAssembly memory reserves gigabytes of address space,
// and browsers allow only about a hundred, so a small index cannot have its own.
//
//   | 0..255 unused | cached blocks ... | capacity | scratch stack ...
//
// An arena caches copies of blocks until it is full, and then evicts all of them. If most of what it evicts had been
// evicted before, the blocks in use do not fit, and an arena of twice the capacity replaces it. If little had, one of
// half the capacity does. An arena does not refer to its blocks, so neither needs a finalizer.
import { OutOfMemoryError } from "@knnkit/core";
import { createMemory, type KernelHost, LinearMemory } from "./linear-memory";

/** The lowest address of a block. Kernels treat address 0 as null, and a shared memory starts with its locks. */
export const FIRST_BLOCK_ADDRESS = 256;

const MIN_CAPACITY = 33_554_432;
const MAX_CAPACITY = 2_147_483_648;

/** A memory with a cache of blocks below its scratch stack. */
export class Arena {
  /** The memory. A replaced arena drops it, because evicted blocks still refer to the arena. */
  memory: LinearMemory | undefined;
  /** Increments at each eviction. A block is cached if it was copied in during the current epoch. */
  epoch = 0;
  /** The address at which the cache ends. */
  readonly capacity: number;
  /** The address at which the cached blocks end. */
  end: number = FIRST_BLOCK_ADDRESS;
  /** The size of the cached blocks that had been evicted before. */
  reloadedBytes = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.memory = new LinearMemory(createMemory(capacity, false), capacity);
  }
}

let baseArena: Arena | undefined;
/** Only its blocks keep an enlarged arena alive. */
let enlargedArena: WeakRef<Arena> | undefined;

function getBaseArena(): Arena {
  baseArena ??= new Arena(MIN_CAPACITY);
  return baseArena;
}

/** Evicts all blocks, and returns the arena that caches blocks from now on. */
function evictBlocks(arena: Arena): Arena {
  const reloadedFraction = arena.reloadedBytes / arena.capacity;
  const factor = reloadedFraction > 1 / 2 ? 2 : reloadedFraction < 1 / 8 ? 1 / 2 : 1;
  const capacity = Math.min(Math.max(factor * arena.capacity, MIN_CAPACITY), MAX_CAPACITY);
  arena.epoch++;
  arena.end = FIRST_BLOCK_ADDRESS;
  arena.reloadedBytes = 0;
  if (capacity === arena.capacity) return arena;
  try {
    const replacement = capacity === MIN_CAPACITY ? getBaseArena() : new Arena(capacity);
    enlargedArena = replacement === baseArena ? undefined : new WeakRef(replacement);
    if (arena !== baseArena) arena.memory = undefined;
    return replacement;
  } catch (error) {
    if (error instanceof OutOfMemoryError) return arena;
    throw error;
  }
}

/** The arena for a block of `byteLength`. It has space to cache the block, unless open frames prevent an eviction. */
export function selectArena(byteLength: number): Arena {
  const arena = enlargedArena?.deref() ?? getBaseArena();
  // An open frame may be reading any cached block.
  return arena.end + byteLength > arena.capacity && arena.memory?.depth === 0 ? evictBlocks(arena) : arena;
}

/** Runs `work` in a frame of shared scratch space. That memory never shrinks, so process large inputs in chunks. */
export function withScratch<Result>(work: (memory: LinearMemory) => Result, host?: KernelHost): Result {
  const memory = getBaseArena().memory as LinearMemory;
  memory.pushFrame(host);
  try {
    return work(memory);
  } finally {
    memory.popFrame();
  }
}
