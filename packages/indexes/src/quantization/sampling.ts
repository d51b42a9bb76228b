import { createMatrix, createRandom, type Matrix } from "@knnkit/core";
import type { VectorStorage } from "../storage/vector-storage";

/** Up to `count` stored points, after the metric's transform, in a random order that depends only on the row count. */
export function sampleTransformedRows(storage: VectorStorage, count: number): Matrix<Float64Array> {
  const { block, transform, size, cols } = storage;
  const random = createRandom();
  const rows = random.sample(size, count);
  const shuffledRows = random.permutation(rows.length).map((i) => rows[i]);
  const sample = createMatrix(rows.length, cols);
  block.withReadAccess((memory, base) => {
    for (let i = 0; i < sample.rows; i++)
      sample.data.set(storage.view(memory, base, shuffledRows[i], 1).data, i * cols);
  });
  if (!transform.map) return sample;
  const transformed = createMatrix(sample.rows, transform.cols);
  const queryRadiusTerms = new Float64Array(sample.rows);
  transform.map({
    count: sample.rows,
    areQueries: false,
    source: sample.data,
    target: transformed.data,
    queryRadiusTerms,
  });
  return transformed;
}
