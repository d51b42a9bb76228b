// Frozen: reads the indexes of format 1, which saved each segment's memory. It extracts the live vectors and ignores the
// search structures, which are then rebuilt. Its types and constants describe those files, and must never change.
import { checkInteger, readContainer, type SparseMatrix, toSparse } from "@knnkit/core";
import { assertValidField, CacheList, getTypedArrayName } from "@knnkit/core/internal";
import type { IndexData, SerializedIndex } from "../v2/schema";

const INDEX_KINDS = ["BruteForce", "KdTree", "BallTree", "Hnsw", "Lsh", "SparseIndex"];
/** The typed array class for each element type code of a block. */
const BLOCK_ELEMENT_TYPES: Record<number, string> = { 0: "Uint8", 2: "Float32", 3: "Float64", 4: "Int8" };
const BLOCK_ALIGNMENT = 64;
/** The rows of padding between a tree's rows and its ids. */
const TREE_PADDING_ROWS = 3;
const MAX_ID_COUNT = 500_000_000;

type ElementArray = Float64Array | Float32Array | Uint8Array | Int8Array;

interface SegmentV1 {
  /** The rows of an unindexed or sparse segment. */
  readonly points?: { readonly data: ElementArray; readonly rows: number };
  /** The block of any other segment. It starts with the rows. */
  readonly stored?: { readonly size: number; readonly type: number; readonly block: DataView };
  /** Present unless the block holds a tree. */
  readonly isFinal?: boolean;
}

interface PartV1 {
  readonly firstId: number;
  readonly ids?: Uint32Array;
  /** Nonzero for each removed point. */
  readonly removed?: Uint8Array;
  readonly segment: SegmentV1;
}

/** The content of a format 1 index. */
export interface IndexV1 {
  readonly settings: object;
  readonly metric: IndexData["metric"];
  readonly cols: number;
  readonly parts: { readonly nextId: number; readonly list: readonly PartV1[] };
}

interface DenseRows {
  readonly data: ElementArray;
  readonly rows: number;
  /** The row index of each local id, if they differ. */
  readonly rowIndices?: Uint32Array;
}

function alignOffset(offset: number): number {
  return Math.ceil(offset / BLOCK_ALIGNMENT) * BLOCK_ALIGNMENT;
}

function copyBlockRange({ buffer, byteOffset, byteLength }: DataView, start: number, length: number): ArrayBuffer {
  assertValidField(start + length <= byteLength, "the length of a block");
  return new Uint8Array(buffer, byteOffset + start, length).slice().buffer;
}

function readDenseRows({ points, stored, isFinal }: SegmentV1, cols: number): DenseRows {
  if (!stored) {
    assertValidField(points && getTypedArrayName(points.data) && points.data.length === points.rows * cols, "points");
    return { data: points.data, rows: points.rows };
  }
  const rows = checkInteger("size", stored.size, 1, MAX_ID_COUNT);
  assertValidField(Object.hasOwn(BLOCK_ELEMENT_TYPES, stored.type) && stored.block instanceof DataView, "a block");
  const TypedArray = globalThis[`${BLOCK_ELEMENT_TYPES[stored.type]}Array` as "Float64Array"];
  const rowBytes = cols * TypedArray.BYTES_PER_ELEMENT;
  const data = new TypedArray(copyBlockRange(stored.block, 0, rows * rowBytes));
  if (isFinal !== undefined) return { data, rows };
  const idsOffset = alignOffset(rows * rowBytes) + alignOffset(TREE_PADDING_ROWS * rowBytes);
  const rowIndices = new Uint32Array(rows).fill(rows);
  new Uint32Array(copyBlockRange(stored.block, idsOffset, 4 * rows)).forEach((localId, row) => {
    assertValidField(rowIndices[localId] === rows, "an id in a tree");
    rowIndices[localId] = row;
  });
  return { data, rows, rowIndices };
}

/** The local ids of the points of a part that are not removed. */
function listLiveLocalIds({ ids, removed }: PartV1, rowCount: number): Uint32Array {
  assertValidField(ids === undefined || (ids instanceof Uint32Array && ids.length === rowCount), "ids");
  assertValidField(removed === undefined || (removed instanceof Uint8Array && removed.length === rowCount), "removed");
  const localIds = new Uint32Array(rowCount).map((_, localId) => localId);
  return removed ? localIds.filter((localId) => removed[localId] === 0) : localIds;
}

/** Keeps the element type of the largest segment, unless that would round a value of another. */
function selectElementType(segments: DenseRows[]): string {
  const { data: largest } = segments.reduce((a, b) => (b.rows > a.rows ? b : a));
  const isExact = (name: string): boolean => {
    const cell = new globalThis[`${name}Array` as "Float64Array"](1);
    return segments.every(
      ({ data }) =>
        data.constructor === cell.constructor || data.every((value: number) => Object.is(cell.fill(value)[0], value)),
    );
  };
  const name = Object.values(BLOCK_ELEMENT_TYPES).find((type) => getTypedArrayName(largest) === `${type}Array`);
  return name && isExact(name) ? name : "Float64";
}

function joinDenseRows(segments: DenseRows[], liveIds: Uint32Array[], rowCount: number, cols: number): object {
  const elementType = selectElementType(segments);
  const values = new globalThis[`${elementType}Array` as "Float64Array"](rowCount * cols);
  let offset = 0;
  segments.forEach(({ data, rowIndices }, i) => {
    for (const localId of liveIds[i]) {
      for (let j = 0, start = (rowIndices?.[localId] ?? localId) * cols; j < cols; j++)
        values[offset++] = data[start + j];
    }
  });
  return { elementType: elementType.toLowerCase(), values: new DataView(values.buffer) };
}

function joinSparseRows(segments: SparseMatrix[], liveIds: Uint32Array[], rowCount: number): object {
  const capacity = segments.reduce((sum, { values }) => sum + values.length, 0);
  const [values, indices, offsets] = [
    new Float64Array(capacity),
    new Uint32Array(capacity),
    new Uint32Array(rowCount + 1),
  ];
  let row = 0;
  segments.forEach((segment, i) => {
    for (const localId of liveIds[i]) {
      const [start, end] = [segment.offsets[localId], segment.offsets[localId + 1]];
      values.set(segment.values.subarray(start, end), offsets[row]);
      indices.set(segment.indices.subarray(start, end), offsets[row]);
      offsets[row + 1] = offsets[row] + end - start;
      row++;
    }
  });
  return { values: values.subarray(0, offsets[row]), indices: indices.subarray(0, offsets[row]), offsets };
}

/** Converts the untrusted content of a format 1 index to format 2. `deserializeIndex` validates the result. */
export function migrateIndexContentV1(kind: string, { settings, metric, cols, parts }: IndexV1): SerializedIndex {
  const isSparseIndex = kind === "SparseIndex";
  checkInteger("cols", cols, parts.list.length > 0 ? 1 : 0);
  const segments = parts.list.map(({ segment }) =>
    isSparseIndex ? toSparse(segment.points as never, { cols }) : readDenseRows(segment, cols),
  );
  const liveIds = parts.list.map((part, i) => listLiveLocalIds(part, segments[i].rows));
  const ids = new Uint32Array(liveIds.reduce((sum, { length }) => sum + length, 0));
  let rowCount = 0;
  parts.list.forEach((part, i) => {
    const firstId = checkInteger("firstId", part.firstId, 0, MAX_ID_COUNT);
    for (const localId of liveIds[i]) ids[rowCount++] = part.ids?.[localId] ?? firstId + localId;
  });
  const joinRows = isSparseIndex ? joinSparseRows : joinDenseRows;
  const vectors = (rowCount > 0 ? joinRows(segments as never, liveIds, rowCount, cols) : undefined) as never;
  const { nextId } = parts;
  return { kind, data: { options: settings, metric, dimension: cols, nextId, ids, vectors, caches: new CacheList() } };
}

/** Converts the container of an index, which format 1 nested in models, to format 2. */
export function migrateIndexV1({ buffer, byteOffset, byteLength }: ArrayBufferView): SerializedIndex {
  const migrations = INDEX_KINDS.map((kind) => [kind, (content: IndexV1) => migrateIndexContentV1(kind, content)]);
  return readContainer(new Uint8Array(buffer, byteOffset, byteLength), Object.fromEntries(migrations));
}
