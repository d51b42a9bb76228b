// WebAssembly has no prefetch instruction. Independent loads from scattered rows let their cache misses overlap instead.

/** Loads each cache line of `count` rows of `stride` bytes from `firstRow`. It overwrites four bytes at `sink`. */
@inline
export function prefetchRows(firstRow: usize, stride: usize, rowIndices: usize, count: i32, sink: usize): void {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const row = firstRow + load<u32>(rowIndices + (i << 2)) * stride;
    for (let offset: usize = 0; offset < stride; offset += 64) sum += load<u8>(row + offset);
    sum += load<u8>(row + stride - 1);
  }
  // Without a use, the loads would be optimized away.
  store<i32>(sink, sum);
}
