// A bitset of the nodes or rows that a search has visited: bit `index & 31` of the uint32 word `index >> 5`.

/** Sets the bit of `index`. Returns 1 if it was clear, and else 0. */
@inline
export function markVisited(bits: usize, index: u32): i32 {
  const wordAddress = bits + ((index >> 5) << 2);
  const word = load<u32>(wordAddress);
  store<u32>(wordAddress, word | (1 << index));
  return ~(word >> index) & 1;
}

/** Sets the bit of `index`, and writes `index` at `output`. Returns the address after it if the bit was clear, else `output`. */
@inline
export function appendUnvisited(bits: usize, index: u32, output: usize): usize {
  // The bit is read before the store to `output`, whose address waits for the previous call. The other order is slower.
  const isNew = markVisited(bits, index);
  store<u32>(output, index);
  return output + (isNew << 2);
}

/** Returns 1 if the bit of `index` is set, and else 0. */
@inline
export function testBit(bits: usize, index: u32): i32 {
  return (load<u32>(bits + ((index >> 5) << 2)) >> index) & 1;
}

/** Clears the bit of `index`. */
@inline
export function clearVisited(bits: usize, index: u32): void {
  const wordAddress = bits + ((index >> 5) << 2);
  store<u32>(wordAddress, load<u32>(wordAddress) & ~(1 << index));
}
