// Writes the descriptors that kernels read; assembly/shared/descriptor.ts shows the layout.
import type { LinearMemory } from "./linear-memory";

/** A number for each field of the enum `Fields`. */
export type DescriptorValues<Fields> = { readonly [Name in Extract<keyof Fields, string>]: number };

/**
 * Lays out `values` in the order of the enum `fields`, and ignores other properties of `values`. The result holds no
 * address unless `values` does, so an index that stores offsets encodes its descriptor once.
 */
export function encodeDescriptor<Fields extends Record<number, string>>(
  fields: Fields,
  values: DescriptorValues<NoInfer<Fields>>,
): Float64Array {
  const encoded: number[] = [];
  // An enum also maps each member's number to its name.
  for (let field = 0; field in fields; field++) encoded.push(values[fields[field] as Extract<keyof Fields, string>]);
  return new Float64Array(encoded);
}

/** Copies an encoded descriptor into the innermost frame of `memory`, and returns its address. */
export function pushDescriptor(memory: LinearMemory, descriptor: Float64Array): number {
  const address = memory.allocate(descriptor.byteLength);
  memory.f64.set(descriptor, address / 8);
  return address;
}
