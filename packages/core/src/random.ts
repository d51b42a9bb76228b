import { checkInteger, checkNoOptions } from "./checks";

/** The seed that is used wherever the caller gives none. */
export const DEFAULT_SEED = 0;

/** A reproducible stream of random numbers. Not for cryptography. */
export interface Random {
  /** A number in [0, 1). */
  uniform(): number;
  /** An integer in 0..count − 1. */
  integer(count: number): number;
  /** A standard normal number. */
  normal(): number;
  /** The numbers 0..count − 1 in random order. */
  permutation(count: number): Uint32Array;
  /** `size` different numbers from 0..count − 1, ascending; all of them if there are no more than that. */
  sample(count: number, size: number): Uint32Array;
}

/** Starts a stream of random numbers (the sfc32 generator) from an integer seed. */
export function createRandom(seed: number = DEFAULT_SEED, ...extraArguments: never[]): Random {
  checkNoOptions("createRandom", extraArguments);
  checkInteger("seed", seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const state = Int32Array.of(0x9e3779b9, seed, Math.floor(seed / 2 ** 32), 1);

  function nextWord(): number {
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result;
  }
  // Neighboring seeds start from similar states, which take a few rounds to diverge.
  for (let round = 0; round < 16; round++) nextWord();

  const uniform = (): number => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
  const integer = (count: number): number => Math.floor(uniform() * count);

  return {
    uniform,
    integer,
    normal(): number {
      for (;;) {
        const x = 2 * uniform() - 1;
        const y = 2 * uniform() - 1;
        const square = x * x + y * y;
        if (square > 0 && square < 1) return x * Math.sqrt((-2 * Math.log(square)) / square);
      }
    },
    permutation(count: number): Uint32Array {
      const order = new Uint32Array(count);
      for (let i = 0; i < count; i++) {
        const other = integer(i + 1);
        order[i] = order[other];
        order[other] = i;
      }
      return order;
    },
    sample(count: number, size: number): Uint32Array {
      // Floyd's method: time and memory follow the sample, not the population.
      const chosen = new Set<number>();
      for (let last = Math.max(0, count - size); last < count; last++) {
        const candidate = integer(last + 1);
        chosen.add(chosen.has(candidate) ? last : candidate);
      }
      return Uint32Array.from(chosen).sort();
    },
  };
}
