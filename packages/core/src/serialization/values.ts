// The encoding of plain data as JSON text and binary arrays. docs/saved-format.md specifies it.
//
// A value that JSON cannot represent becomes an object with the key "$". Arrays follow the text in the order in which
// the text mentions them. The text and each array are padded with zeros to a multiple of 16 bytes.
//
//   section: | text length u32 | 0 u32 | section length f64 | text | arrays |
import { createTypeError, type KnnkitError } from "../errors";
import { getTypedArrayName } from "../matrix";
import { assertValidField } from "./load-error";

const ALIGNMENT = 16;
const SECTION_LENGTH_OFFSET = 8;
const SECTION_HEADER_BYTES = 16;
const TYPED_ARRAY_NAME = /^(Float(16|32|64)|(Int|Uint)(8|16|32)|Uint8Clamped|Big(Int|Uint)64)Array$/;

/** Bytes that are written straight into a container, which saves a copy. They are read back as a `DataView`. */
export class LazyBytes {
  /** The number of bytes. */
  readonly byteLength: number;
  /** Fills `target`, which has `byteLength` zeros and starts at a multiple of 16 in its buffer. */
  readonly write: (target: Uint8Array) => void;

  constructor(byteLength: number, write: (target: Uint8Array) => void) {
    this.byteLength = byteLength;
    this.write = write;
  }
}

/** A structure that can be rebuilt from the data, such as a tree or a graph. */
export interface SavedCache {
  /** Names the structure. */
  readonly type: string;
  /** Changes whenever the meaning of `bytes` does. A reader that does not know it rebuilds the structure. */
  readonly layoutVersion: number;
  /** A section: `encodeSection` makes it and `decodeSection` reads it. */
  readonly bytes: LazyBytes | DataView;
}

/** A position in the data at which caches belong. They are stored outside the data section, and never change it. */
export class CacheList {
  /** The caches, in the order in which they were given. */
  caches: readonly SavedCache[];

  constructor(caches: readonly SavedCache[] = []) {
    this.caches = caches;
  }
}

interface Encoding {
  readonly arrays: LazyBytes[];
  readonly cacheLists: CacheList[] | undefined;
  /** The objects that contain the current value, and its key in each. */
  readonly ancestors: object[];
  readonly path: (string | number)[];
}

/** The fields that a "$" object may have. */
interface TaggedValue {
  readonly $: string;
  readonly text: string;
  readonly time: number;
  readonly entries: [string, unknown][];
  readonly bytes: number;
}

function alignLength(length: number): number {
  return ALIGNMENT * Math.ceil(length / ALIGNMENT);
}

function wrapView({ buffer, byteOffset, byteLength }: ArrayBufferView): LazyBytes {
  return new LazyBytes(byteLength, (target) => target.set(new Uint8Array(buffer, byteOffset, byteLength)));
}

function createUnsavableError(description: string, { path }: Encoding): KnnkitError {
  const parameter = path.join(".") || "data";
  const supported = "numbers, strings, booleans, null, dates, arrays, typed arrays and plain objects";
  return createTypeError("unsavable-value", `${parameter} is ${description}; only ${supported} can be saved`, {
    parameter,
  });
}

function encodeValue(value: unknown, encoding: Encoding): unknown {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { $: "number", text: "-0" };
    return Number.isFinite(value) ? value : { $: "number", text: String(value) };
  }
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value !== "object") throw createUnsavableError(`of type ${typeof value}`, encoding);
  if (value instanceof LazyBytes || ArrayBuffer.isView(value)) {
    encoding.arrays.push(value instanceof LazyBytes ? value : wrapView(value));
    return { $: getTypedArrayName(value) ?? "DataView", bytes: value.byteLength };
  }
  if (value instanceof CacheList && encoding.cacheLists) {
    encoding.cacheLists.push(value);
    return { $: "caches" };
  }
  if (value instanceof Date && !Number.isNaN(value.getTime())) return { $: "Date", time: value.getTime() };
  if (encoding.ancestors.includes(value)) throw createUnsavableError("a circular reference", encoding);
  encoding.ancestors.push(value);
  const encoded = encodeMembers(value, encoding);
  encoding.ancestors.pop();
  return encoded;
}

function encodeMembers(value: object, encoding: Encoding): unknown {
  const encodeMember = (member: unknown, key: string | number): unknown => {
    encoding.path.push(key);
    const encoded = encodeValue(member, encoding);
    encoding.path.pop();
    return encoded;
  };
  if (Array.isArray(value)) return Array.from(value, encodeMember);
  // A plain object of any realm has no prototype, or one that has none.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw createUnsavableError(`an instance of ${value.constructor?.name}`, encoding);
  }
  // As a list of pairs, an object keeps its order and may have any key, including "$" and "__proto__".
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return { $: "object", entries: entries.map(([key, member]) => [key, encodeMember(member, key)]) };
}

/** Encodes plain data as a section. Each `CacheList` in it is appended to `cacheLists`, without which it is an error. */
export function encodeSection(value: unknown, cacheLists?: CacheList[]): LazyBytes {
  const arrays: LazyBytes[] = [];
  const encoded = encodeValue(value, { arrays, cacheLists, ancestors: [], path: [] });
  const text = new TextEncoder().encode(JSON.stringify(encoded));
  const chunks = [wrapView(text), ...arrays];
  const sectionLength = chunks.reduce((sum, { byteLength }) => sum + alignLength(byteLength), SECTION_HEADER_BYTES);
  return new LazyBytes(sectionLength, (target) => {
    const header = new DataView(target.buffer, target.byteOffset, SECTION_HEADER_BYTES);
    header.setUint32(0, text.length, true);
    header.setFloat64(SECTION_LENGTH_OFFSET, sectionLength, true);
    let offset = SECTION_HEADER_BYTES;
    for (const chunk of chunks) {
      chunk.write(target.subarray(offset, offset + chunk.byteLength));
      offset += alignLength(chunk.byteLength);
    }
  });
}

/**
 * Decodes `textLength` bytes of text and the arrays after it. Typed arrays are copied, and a `DataView` is a view of
 * `bytes`. Each `CacheList` is created empty and appended to `cacheLists`.
 */
export function decodeValues(bytes: Uint8Array, textLength: number, cacheLists?: CacheList[]): unknown {
  let offset = 0;
  function readChunk(length: number): Uint8Array {
    assertValidField(Number.isInteger(length) && length >= 0 && offset + length <= bytes.length, "an array's length");
    const chunk = bytes.subarray(offset, offset + length);
    offset += alignLength(length);
    return chunk;
  }
  function decodeValue(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(decodeValue);
    const { $: tag, text, time, entries, bytes: byteLength } = value as TaggedValue;
    if (tag === "number") return Number(text);
    if (tag === "Date") return new Date(time);
    if (tag === "object") return Object.fromEntries(entries.map(([key, member]) => [key, decodeValue(member)]));
    if (tag === "caches" && cacheLists) return cacheLists[cacheLists.push(new CacheList()) - 1];
    const chunk = readChunk(byteLength);
    if (tag === "DataView") return new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    assertValidField(TYPED_ARRAY_NAME.test(tag), "an array's type");
    return new globalThis[tag as "Uint8Array"](chunk.slice().buffer);
  }
  // Browsers do not decode a view of shared memory, so the text is copied.
  return decodeValue(JSON.parse(new TextDecoder().decode(readChunk(textLength).slice())));
}

/** The section that `bytes` starts with, as a view. */
export function sliceSection({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  const length = new DataView(buffer, byteOffset, byteLength).getFloat64(SECTION_LENGTH_OFFSET, true);
  assertValidField(length % ALIGNMENT === 0 && length > SECTION_HEADER_BYTES && length <= byteLength, "a section");
  return new Uint8Array(buffer, byteOffset, length);
}

/** Decodes the section that `bytes` starts with. See `decodeValues`. */
export function decodeSection(bytes: ArrayBufferView, cacheLists?: CacheList[]): unknown {
  const section = sliceSection(bytes);
  const textLength = new DataView(section.buffer, section.byteOffset).getUint32(0, true);
  return decodeValues(section.subarray(SECTION_HEADER_BYTES), textLength, cacheLists);
}
