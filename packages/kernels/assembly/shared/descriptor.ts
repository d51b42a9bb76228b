// A descriptor passes the parameters of one index to its kernels. It is an array of float64 fields, which hold every
// int32, uint32 and address exactly:
//
//   | field 0 f64 | field 1 f64 | ... |
//
// An enum that is compiled as both languages numbers the fields. src/descriptor.ts writes them by name.

/** Reads a float64 field. */
@inline
export function readFloat(descriptor: usize, field: i32): f64 {
  return load<f64>(descriptor + (field << 3));
}

/** Reads an int32 field. */
@inline
export function readInteger(descriptor: usize, field: i32): i32 {
  return readFloat(descriptor, field) as i32;
}

/** Reads a field that holds an address, an offset or a byte length, up to 2³² − 1. */
@inline
export function readAddress(descriptor: usize, field: i32): usize {
  return readFloat(descriptor, field) as usize;
}
