// Arrays of row or node indices, as the structures pass them to kernels and validate them.
import type { LinearMemory } from "@knnkit/kernels";

/** Copies `rows` into the innermost frame of `memory`, and returns their address. */
export function pushRows(memory: LinearMemory, rows: Uint32Array): number {
  if (rows.length === 0) return 0;
  const address = memory.allocate(rows.byteLength);
  memory.u32.set(rows, address / 4);
  return address;
}

/** Whether every value of a restored index array is less than `limit`. */
export function areAllBelow(indices: Uint32Array, limit: number): boolean {
  for (let i = 0; i < indices.length; i++) if (indices[i] >= limit) return false;
  return true;
}
