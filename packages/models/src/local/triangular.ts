// Small positive definite systems, solved in place. One is solved for each query, so nothing here allocates or validates.

/** Replaces the lower triangle of the `size` × `size` `matrix` with its Cholesky factor. */
export function factorInPlace(matrix: Float64Array, size: number): void {
  for (let i = 0, row = 0; i < size; i++, row += size) {
    for (let j = 0, other = 0; j <= i; j++, other += size) {
      let value = matrix[row + j];
      for (let c = 0; c < j; c++) value -= matrix[row + c] * matrix[other + c];
      matrix[row + j] = j < i ? value / matrix[other + j] : Math.sqrt(value);
    }
  }
}

/** Replaces `vector` with the solution x of L·Lᵀ·x = `vector`, where L is the lower triangle of `factor`. */
export function solveInPlace(factor: Float64Array, size: number, vector: Float64Array): void {
  for (let i = 0; i < size; i++) {
    let value = vector[i];
    for (let j = 0; j < i; j++) value -= factor[i * size + j] * vector[j];
    vector[i] = value / factor[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    const value = vector[i] / factor[i * size + i];
    vector[i] = value;
    for (let j = 0; j < i; j++) vector[j] -= factor[i * size + j] * value;
  }
}
