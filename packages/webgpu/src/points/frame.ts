// The coordinates in which the GPU compares the vectors of one segment.
//
// The metric's transform t makes the distance Euclidean. The ideal vector of x is z = clamp(scale × (t(x) − center)),
// where `scale` is a power of two and each coordinate is clamped to ±MAX_COORDINATE. The center keeps the digits that
// distinguish points with a large offset, and the scale keeps squares within float32. Clamping never increases a
// distance, so a point whose z is beyond a threshold is beyond threshold / scale after the transform too. The center
// and the scale come from a sample, and affect only speed.
import { type Matrix, sliceRows } from "@knnkit/core";
import type { VectorStorage } from "@knnkit/indexes/internal";
import { ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE } from "@knnkit/kernels";
import { MAX_COORDINATE, MAX_THRESHOLD } from "../constants";

const SAMPLE_ROW_COUNT = 127;
/** With a scale of at least 2⁻⁹⁰⁰, a difference that overflows float64 is clamped as its true value would be. */
const MAX_SCALE_EXPONENT = 900;
/** Within these limits the shader can center and scale float32 values itself, without overflow or loss to subnormals. */
const MAX_DEVICE_SCALE = 2 ** 30;
const MAX_DEVICE_CENTER = 2 ** 60;
/** Makes the conversion of a threshold to float32 round up. */
const THRESHOLD_FACTOR = 1 + 2 ** -22;
/** A normal float32, which no device flushes to zero. */
const MIN_THRESHOLD = 2 ** -60;

function computeMedian(values: Float64Array): number {
  return values.sort()[values.length >>> 1];
}

/** The center and the scale of one segment. */
export class Frame {
  /** The dimension after the metric's transform. */
  readonly dimension: number;
  private readonly center: Float64Array;
  private readonly scale: number;
  private readonly canNormalizeOnDevice: boolean;

  constructor(private readonly storage: VectorStorage) {
    const { size, transform } = storage;
    const dimension = transform.cols;
    const rowCount = Math.min(size, SAMPLE_ROW_COUNT);
    const sample = Array.from({ length: rowCount }, (_, i) => {
      const row = new Float64Array(dimension);
      const { points } = storage.readRows(Math.floor((i * size) / rowCount), 1);
      this.transformRows(points, undefined, (values) => row.set(values));
      return row;
    });
    const center = new Float64Array(dimension).map((_, j) => computeMedian(Float64Array.from(sample, (row) => row[j])));
    const magnitudes = Float64Array.from(sample, (row) =>
      row.reduce((max, value, j) => Math.max(max, Math.abs(value - center[j])), 0),
    );
    const exponent = Math.round(Math.log2(computeMedian(magnitudes.filter(Boolean)) ?? 1));
    this.dimension = dimension;
    this.center = center;
    this.scale = 2 ** -Math.min(Math.max(exponent, -MAX_SCALE_EXPONENT), MAX_SCALE_EXPONENT);
    this.canNormalizeOnDevice =
      !transform.map &&
      Math.max(this.scale, 1 / this.scale) <= MAX_DEVICE_SCALE &&
      center.every((value) => Math.fround(value) === value && Math.abs(value) <= MAX_DEVICE_CENTER);
  }

  /**
   * Writes `rows` to `target` as float32. Returns the scale, and writes the center, that the shader must still apply.
   * For queries, `radiusTerms` receives what `computeThreshold` needs.
   */
  writeRows(rows: Matrix, target: Float32Array, targetCenter: Float32Array, radiusTerms?: Float64Array): number {
    const { center, scale, dimension } = this;
    const { data } = rows;
    if (this.canNormalizeOnDevice && (data instanceof Float32Array || data.BYTES_PER_ELEMENT <= 2)) {
      target.set(data);
      targetCenter.set(center);
      return scale;
    }
    targetCenter.fill(0);
    this.transformRows(rows, radiusTerms, (values, firstRow) => {
      writeNormalizedRows(values, center, scale, target.subarray(firstRow * dimension));
    });
    return 1;
  }

  /** A float32 threshold that discards no point whose distance, as the metric computes it, is at most `distance`. */
  computeThreshold(distance: number, radiusTerm: number): number {
    if (distance === Infinity) return MAX_THRESHOLD;
    const radius = Math.max(this.storage.transform.computeSearchRadius(distance, radiusTerm), 0);
    const threshold = (radius * RELATIVE_TOLERANCE + ABSOLUTE_TOLERANCE) * this.scale * THRESHOLD_FACTOR;
    return threshold < MAX_THRESHOLD ? Math.fround(Math.max(threshold, MIN_THRESHOLD)) : MAX_THRESHOLD;
  }

  /** Calls `visit` with each chunk of transformed rows. They are queries if `radiusTerms` is given. */
  private transformRows(
    rows: Matrix,
    radiusTerms: Float64Array | undefined,
    visit: (values: Float64Array, firstRow: number) => void,
  ): void {
    const { map, cols } = this.storage.transform;
    const batch = this.storage.createTransformBatch(rows.rows, radiusTerms !== undefined);
    const chunkSize = batch.count;
    for (let start = 0; start < rows.rows; start += chunkSize) {
      batch.count = Math.min(chunkSize, rows.rows - start);
      batch.source.set(sliceRows(rows, start, start + batch.count).data);
      map?.(batch);
      radiusTerms?.set(batch.queryRadiusTerms.subarray(0, batch.count), start);
      visit((map ? batch.target : batch.source).subarray(0, batch.count * cols), start);
    }
  }
}

function writeNormalizedRows(values: Float64Array, center: Float64Array, scale: number, target: Float32Array): void {
  const dimension = center.length;
  for (let start = 0; start < values.length; start += dimension) {
    for (let j = 0; j < dimension; j++) {
      const value = (values[start + j] - center[j]) * scale;
      target[start + j] = Math.abs(value) <= MAX_COORDINATE ? value : Math.sign(value) * MAX_COORDINATE;
    }
  }
}
