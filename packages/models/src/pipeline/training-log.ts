// The training rows of a pipeline as its first step takes them, which `partialFit` needs in order to refit the
// transformers. A log is immutable, so clones of a pipeline share it.
import { allocateLike, isSparse, type Matrix, type Points, toMatrix, toSparse } from "@knnkit/core";
import { concatenateSparseRows, getRowCount, getTypedArrayName, type RowCollection } from "@knnkit/core/internal";
import type { TransformerStep } from "./steps";

/** Batches are merged once there are `minCount` of them and they average at most `maxMeanSize` rows. */
const MERGE_RULE = { minCount: 64, maxMeanSize: 8 } as const;

/** The arguments of one `fit` or `partialFit`. */
export interface TrainingBatch {
  /** Without the rows that a `TrainingRecord` holds in a compact form. */
  readonly input: RowCollection;
  readonly targets: RowCollection;
  readonly sampleWeights: Float64Array | undefined;
}

/** A linked list of batches, newest first. */
export interface TrainingLog {
  readonly batch: TrainingBatch;
  readonly previous: TrainingLog | undefined;
  readonly batchCount: number;
  readonly rowCount: number;
}

function copyRow(row: unknown): unknown {
  if (typeof row !== "object" || row === null) return row;
  if (Array.isArray(row) || ArrayBuffer.isView(row)) return (row as unknown[]).slice();
  return Object.getPrototypeOf(row) === Object.prototype || Object.getPrototypeOf(row) === null ? { ...row } : row;
}

/** Returns undefined for input that is not a collection of rows. */
function copyRows(rows: unknown): RowCollection | undefined {
  if (isSparse(rows)) return concatenateSparseRows([toSparse(rows)]);
  if (typeof rows !== "object" || rows === null) return undefined;
  if ("length" in rows) return Array.from(rows as ArrayLike<unknown>, copyRow);
  return "data" in rows && getTypedArrayName(rows.data) ? concatenateMatrices([rows as Matrix]) : undefined;
}

/** Copies validated arguments, without the fields that `firstStep` ignores. Returns undefined if it cannot copy them. */
export function copyBatch(
  firstStep: TransformerStep,
  input: unknown,
  targets: unknown,
  sampleWeights: ArrayLike<number> | undefined,
): TrainingBatch | undefined {
  const [inputCopy, targetsCopy] = [firstStep.copyInput?.(input) ?? copyRows(input), copyRows(targets)];
  return (
    inputCopy &&
    targetsCopy && {
      input: inputCopy,
      targets: targetsCopy,
      sampleWeights: sampleWeights && Float64Array.from(sampleWeights),
    }
  );
}

function concatenateMatrices(matrices: readonly Matrix[]): Matrix {
  const [first] = matrices;
  const rows = matrices.reduce((count, matrix) => count + matrix.rows, 0);
  const hasOneType = matrices.every(({ data }) => getTypedArrayName(data) === getTypedArrayName(first.data));
  // Transformers give float32 for float32 and for bytes, so a mixture of those keeps that precision.
  const isFloat32 = matrices.every(
    ({ data }) => data.BYTES_PER_ELEMENT === 1 || getTypedArrayName(data) === "Float32Array",
  );
  const data = allocateLike(
    hasOneType ? first.data : new (isFloat32 ? Float32Array : Float64Array)(),
    rows * first.cols,
  );
  let offset = 0;
  for (const matrix of matrices) {
    data.set(matrix.data, offset);
    offset += matrix.data.length;
  }
  return { data, rows, cols: first.cols };
}

/** Concatenates rows of any forms. */
export function concatenateRows(allCollections: readonly RowCollection[]): RowCollection {
  const collections = allCollections.filter((rows) => getRowCount(rows) > 0);
  if (collections.every(Array.isArray)) return collections.flat();
  if (collections.some(isSparse)) return concatenateSparseRows(collections.map((rows) => toSparse(rows as Points)));
  // Flat targets may follow a matrix of one column.
  const toPoints = (rows: RowCollection): Points =>
    Array.isArray(rows) && typeof rows[0] === "number" ? rows.map((value) => [value]) : (rows as Points);
  return concatenateMatrices(collections.map((rows) => toMatrix(toPoints(rows), { allowNaN: true })));
}

/** All rows of `log`, oldest first, as a log of one batch. */
export function mergeBatches(log: TrainingLog): TrainingLog {
  if (!log.previous) return log;
  const batches: TrainingBatch[] = [];
  for (let node: TrainingLog | undefined = log; node; node = node.previous) batches.push(node.batch);
  batches.reverse();
  const sampleWeights = batches.some((batch) => batch.sampleWeights)
    ? new Float64Array(log.rowCount).fill(1)
    : undefined;
  let row = 0;
  for (const batch of batches) {
    if (batch.sampleWeights) sampleWeights?.set(batch.sampleWeights, row);
    row += getRowCount(batch.targets);
  }
  return appendBatch(undefined, {
    input: concatenateRows(batches.map(({ input }) => input)),
    targets: concatenateRows(batches.map(({ targets }) => targets)),
    sampleWeights,
  });
}

/** `log`, followed by `batch`. */
export function appendBatch(log: TrainingLog | undefined, batch: TrainingBatch): TrainingLog {
  if (log && getRowCount(batch.targets) === 0) return log;
  const batchCount = (log?.batchCount ?? 0) + 1;
  const rowCount = (log?.rowCount ?? 0) + getRowCount(batch.targets);
  const extended = { batch, previous: log, batchCount, rowCount };
  return batchCount >= MERGE_RULE.minCount && rowCount <= MERGE_RULE.maxMeanSize * batchCount
    ? mergeBatches(extended)
    : extended;
}
