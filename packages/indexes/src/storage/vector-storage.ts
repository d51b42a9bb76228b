// The vectors of a segment, at the start of its block:
//
//   | rows, padded to a cache line | the sections of the search structure ... |
import { checkInteger, type Matrix, type NumericTypedArray } from "@knnkit/core";
import { assertValidField, LazyBytes } from "@knnkit/core/internal";
import {
  alignToCacheLine,
  Block,
  FLOAT16,
  FLOAT32,
  FLOAT64,
  getElementSize,
  getElementType,
  getElementView,
  INT8,
  type LinearMemory,
  measureModule,
  NO_FORMULA,
  type SharedBlock,
  UINT8,
} from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import {
  getDistanceFunction,
  getMetricDefinition,
  type MetricTransform,
  type TransformBatch,
} from "@knnkit/metrics/internal";
import { copyElementsInStages, isRepresentable, viewElements } from "./element-types";
import { invertPermutation, permuteRows } from "./permute-rows";
import { allocateRowBlock, takeOfferedBlock } from "./row-blocks";

/** Rows are transformed in chunks of about this many values, which fit in the CPU cache. */
const CHUNK_VALUE_COUNT = 65_536;

/** The offset of a section that a block does not have. */
export const ABSENT = -1;

/** What a storage consists of besides its block. */
export interface StorageDescriptor {
  readonly rowCount: number;
  /** The kernels' code of the element type of the rows in the block. */
  readonly elementType: number;
  readonly transformParameters: readonly number[];
  readonly idsOffset: number;
}

/** A storage without its rows, as plain data. */
export interface StorageCache extends StorageDescriptor {
  /** The block from the end of the rows. */
  readonly bytes: LazyBytes | DataView;
}

/** A storage in a form that can be posted to workers. */
export interface SharedStorage extends StorageDescriptor {
  readonly block: SharedBlock;
}

/** Reads the untrusted local id of each row, which must be a permutation, and returns the row index of each local id. */
function readRowIndices(bytes: Uint8Array, offset: number, rowCount: number): Uint32Array {
  checkInteger("idsOffset", offset, 0, bytes.length - 4 * rowCount);
  assertValidField(offset % 4 === 0, "idsOffset");
  const localIds = viewElements(bytes.subarray(offset, offset + 4 * rowCount), "Uint32Array") as Uint32Array;
  const rowIndices = invertPermutation(localIds);
  assertValidField(!rowIndices.includes(rowCount), "the permutation of rows");
  return rowIndices;
}

/** The vectors of a segment, and the block that holds them and their search structure. */
export class VectorStorage {
  /** The number of vectors. */
  readonly size: number;
  /** Their dimension. */
  readonly cols: number;
  /** The kernels' code of their element type. */
  readonly type: number;
  /** The size of a row in bytes. */
  readonly rowBytes: number;
  /** The offset at which the rows and their padding end. */
  readonly rowsEnd: number;
  /** The offset from which a flat scan may store its codes. An approximate index keeps its sections before it. */
  codesOffset: number;
  /** The offset of each row's uint32 local id, or `ABSENT` if the local id is the row index. */
  idsOffset: number;
  /** The metric of the index. */
  readonly metric: Metric;
  /** The metric, without input validation. */
  readonly distance: Metric;
  /** The kernel formula that reproduces the metric bit for bit, or `NO_FORMULA`. */
  readonly formula: number;
  /** Reduces the metric to a norm. For a caller's metric it is the identity. */
  readonly transform: MetricTransform;
  readonly block: Block;
  private readonly transformParameters: readonly number[];
  private rowIndices: Uint32Array | undefined = undefined;

  /** Creates the storage of a trusted `block`. */
  constructor(descriptor: StorageDescriptor, cols: number, metric: Metric, block: Block) {
    const definition = getMetricDefinition(metric);
    this.size = descriptor.rowCount;
    this.cols = cols;
    this.type = descriptor.elementType;
    this.rowBytes = cols * getElementSize(this.type);
    this.rowsEnd = alignToCacheLine(this.size * this.rowBytes);
    this.codesOffset = this.rowsEnd;
    this.idsOffset = descriptor.idsOffset;
    this.metric = metric;
    this.distance = getDistanceFunction(metric);
    this.formula = definition?.formula ?? NO_FORMULA;
    this.transformParameters = descriptor.transformParameters;
    this.transform = definition?.createTransform(cols, this.transformParameters) ?? {
      norm: NO_FORMULA,
      cols,
      preservesOrder: true,
      computeSearchRadius: (distance) => distance,
    };
    this.block = block;
  }

  /** Creates the storage for `points` with a block, by default an empty one, into which `write` copies them. */
  static createForMatrix(points: Matrix, metric: Metric, block: Block = new Block()): VectorStorage {
    const descriptor = {
      rowCount: points.rows,
      elementType: getElementType(points.data),
      transformParameters: getMetricDefinition(metric)?.computeTransformParameters?.(points) ?? [],
      idsOffset: ABSENT,
    };
    return new VectorStorage(descriptor, points.cols, metric, block);
  }

  /** Copies `points` into a new storage. */
  static *copyInStages(points: Matrix, metric: Metric): Generator<number, VectorStorage, void> {
    const offeredBlock = takeOfferedBlock(points.data);
    if (offeredBlock) return VectorStorage.createForMatrix(points, metric, offeredBlock);
    const { block, data } = allocateRowBlock(points.data, points.data.length);
    const storage = VectorStorage.createForMatrix(points, metric, block);
    yield* copyElementsInStages(points.data, data);
    return storage;
  }

  /** Reassembles a block from an untrusted cache and `points`, which are in order of local id. */
  static fromCache(cache: StorageCache, points: Matrix, metric: Metric): VectorStorage {
    const { elementType, transformParameters, idsOffset } = cache;
    assertValidField([FLOAT64, FLOAT32, FLOAT16, UINT8, INT8].includes(elementType), "elementType");
    assertValidField(Array.isArray(transformParameters), "transformParameters");
    assertValidField(
      transformParameters.every((value) => typeof value === "number"),
      "transformParameters",
    );
    assertValidField(cache.bytes instanceof DataView, "the bytes of a cache");
    const bytes = viewElements(cache.bytes, "Uint8Array") as Uint8Array;
    const storage = new VectorStorage(cache, points.cols, metric, new Block());
    const { rowsEnd } = storage;
    const rowIndices = idsOffset === ABSENT ? undefined : readRowIndices(bytes, idsOffset - rowsEnd, points.rows);
    storage.block.withWriteAccess(0, rowsEnd + bytes.length, (memory, base) => {
      const target = storage.view(memory, base, 0, points.rows).data;
      assertValidField(isRepresentable(points.data, target), "elementType");
      permuteRows(points.data, target, rowIndices);
      memory.u8.set(bytes, base + rowsEnd);
      return rowsEnd + bytes.length;
    });
    return storage;
  }

  /** Everything but the block, as plain data. */
  getDescriptor(): StorageDescriptor {
    const { size: rowCount, type: elementType, transformParameters, idsOffset } = this;
    return { rowCount, elementType, transformParameters, idsOffset };
  }

  /** Everything but the rows. The block is read lazily, so write the result before the block changes. */
  exportCache(): StorageCache {
    const { block, rowsEnd } = this;
    const bytes = new LazyBytes(block.size - rowsEnd, (target) =>
      block.withReadAccess((memory, base) => target.set(memory.u8.subarray(base + rowsEnd, base + block.size))),
    );
    return { ...this.getDescriptor(), bytes };
  }

  /** The message from which each of `workerCount` workers creates its replica. */
  shareWithWorkers(workerCount: number): SharedStorage {
    return { ...this.getDescriptor(), block: this.block.shareWithWorkers(workerCount) };
  }

  /** Copies `points` to the start of the block, which is open for writing at `base`. */
  write(memory: LinearMemory, base: number, points: Matrix): void {
    getElementView(memory, this.type).set(points.data, base / getElementSize(this.type));
  }

  /** A view of `count` rows from `start`, which is valid until the memory grows. */
  view(memory: LinearMemory, base: number, start: number, count: number): Matrix {
    const firstIndex = base / getElementSize(this.type) + start * this.cols;
    const data = getElementView(memory, this.type).subarray(firstIndex, firstIndex + count * this.cols);
    return { data, rows: count, cols: this.cols };
  }

  /** Copies `count` rows from `start`, and their local ids. */
  readRows(start: number, count: number): { points: Matrix; ids: Uint32Array } {
    return this.block.withReadAccess((memory, base) => {
      const rows = this.view(memory, base, start, count);
      const ids = this.viewLocalIds(memory, base)?.slice(start, start + count) ?? new Uint32Array(count);
      if (this.idsOffset === ABSENT) for (let i = 0; i < count; i++) ids[i] = start + i;
      return { points: { ...rows, data: rows.data.slice() }, ids };
    });
  }

  /** Whether no row has an infinite value or NaN. */
  areRowsFinite(): boolean {
    return this.block.withReadAccess((memory, base) =>
      Boolean(memory.kernels(measureModule).areElementsFinite(this.type, base, base + this.rowsEnd)),
    );
  }

  /** A view of one row, which is valid until the block is next opened or written. */
  viewRow(rowIndex: number): NumericTypedArray {
    const memory = this.block.open();
    const start = this.block.base / getElementSize(this.type) + rowIndex * this.cols;
    this.block.close(memory);
    return getElementView(memory, this.type).subarray(start, start + this.cols);
  }

  /** The row index of each local id, or undefined if that is the local id. */
  getRowIndices(): Uint32Array | undefined {
    if (this.idsOffset === ABSENT) return undefined;
    this.rowIndices ??= this.block.withReadAccess((memory, base) =>
      invertPermutation(this.viewLocalIds(memory, base) as Uint32Array),
    );
    return this.rowIndices;
  }

  /** Copies all rows to `target`, which has exactly their length, in order of local id. */
  copyRowsInIdOrder(target: NumericTypedArray): void {
    this.block.withReadAccess((memory, base) =>
      permuteRows(this.view(memory, base, 0, this.size).data, target, this.viewLocalIds(memory, base)),
    );
  }

  /** Allocates the buffers for transforming up to `rowCount` rows at a time. */
  createTransformBatch(rowCount: number, areQueries: boolean): TransformBatch {
    const count = Math.min(rowCount, Math.ceil(CHUNK_VALUE_COUNT / this.cols));
    return {
      count,
      areQueries,
      source: new Float64Array(count * this.cols),
      target: new Float64Array(count * this.transform.cols),
      queryRadiusTerms: new Float64Array(count),
    };
  }

  /** Calls `visit` with the address and element type of each chunk of transformed rows from `firstRow` up to `endRow`. */
  forEachTransformedChunk(
    memory: LinearMemory,
    base: number,
    visit: (address: number, type: number, start: number, count: number) => void,
    firstRow = 0,
    endRow: number = this.size,
  ): void {
    const { map } = this.transform;
    if (!map) {
      visit(base + firstRow * this.rowBytes, this.type, firstRow, endRow - firstRow);
      return;
    }
    const batch = this.createTransformBatch(endRow - firstRow, false);
    const chunkSize = batch.count;
    const address = memory.allocate(batch.target.byteLength);
    for (let start = firstRow; start < endRow; start += chunkSize) {
      batch.count = Math.min(chunkSize, endRow - start);
      batch.source.set(this.view(memory, base, start, batch.count).data);
      map(batch);
      memory.f64.set(batch.target, address / 8);
      visit(address, FLOAT64, start, batch.count);
    }
  }

  private viewLocalIds({ u32 }: LinearMemory, base: number): Uint32Array | undefined {
    const start = (base + this.idsOffset) / 4;
    return this.idsOffset === ABSENT ? undefined : u32.subarray(start, start + this.size);
  }
}
