// These kernels address one float64 array by element index:
//
//   workspace
//   | element 0 | element 1 | element 2 | ...

/** The byte length of a float64. */
export const F64_BYTES: usize = 8;

/** The byte length of a vector of two float64. */
export const VECTOR_BYTES: usize = 16;

let workspace: usize = 0;

/** Sets the address of element 0. The other functions take element indices. */
export function setWorkspace(address: usize): void {
  workspace = address;
}

/** Returns the address of an element. */
@inline
export function getAddress(index: usize): usize {
  return workspace + index * F64_BYTES;
}
