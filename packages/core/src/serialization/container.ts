// The container of everything that is saved. docs/saved-format.md specifies it. Numbers are little-endian.
//
//   | signature 8 | version u32 | 0 u32 | total length f64 | checksum u32 | 0 u32 | data section | cache section |
//
// Version 1 has no sections: its text and arrays follow the header, whose first zero word holds the text length.
import { checkNoOptions, createValueError, formatValue } from "../checks";
import { OutOfMemoryError, UnsupportedError } from "../errors";
import { getTypedArrayName } from "../matrix";
import { computeChecksum } from "./checksum";
import { assertValidField, LoadError } from "./load-error";
import { type CacheList, decodeSection, decodeValues, encodeSection, type SavedCache, sliceSection } from "./values";

/** The format version that this release writes. It reads this one and all earlier ones. */
export const FORMAT_VERSION = 2;

/** Bytes that `toBytes` returned. */
export type SavedBytes = Uint8Array | ArrayBuffer;

const SIGNATURE = [0x89, 0x4b, 0x4e, 0x4e, 0x4b, 0x49, 0x54, 0x0a];
const VERSION_OFFSET = 8;
const V1_TEXT_LENGTH_OFFSET = 12;
const TOTAL_LENGTH_OFFSET = 16;
const CHECKSUM_OFFSET = 24;
const RESERVED_OFFSET = 28;
const HEADER_BYTES = 32;

function allocateContainer(kind: string, byteLength: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(byteLength);
  } catch (cause) {
    throw new OutOfMemoryError(`out of memory: saving this ${kind} needs ${byteLength} bytes`, { cause });
  }
}

/**
 * Saves plain data under the name `kind`: numbers, strings, booleans, null, dates, arrays, typed arrays and plain
 * objects. Any other value is a TypeError. A `DataView` stands for bytes that `readContainer` does not copy.
 */
export function writeContainer(kind: string, data: unknown, ...extraArguments: never[]): Uint8Array<ArrayBuffer> {
  checkNoOptions("writeContainer", extraArguments);
  const cacheLists: CacheList[] = [];
  const dataSection = encodeSection({ kind, data }, cacheLists);
  const cacheSection = encodeSection(cacheLists.map(({ caches }) => caches));
  const cacheOffset = HEADER_BYTES + dataSection.byteLength;
  const bytes = allocateContainer(kind, cacheOffset + cacheSection.byteLength);
  dataSection.write(bytes.subarray(HEADER_BYTES, cacheOffset));
  cacheSection.write(bytes.subarray(cacheOffset));
  const header = new DataView(bytes.buffer);
  bytes.set(SIGNATURE);
  header.setUint32(VERSION_OFFSET, FORMAT_VERSION, true);
  header.setFloat64(TOTAL_LENGTH_OFFSET, bytes.length, true);
  header.setUint32(CHECKSUM_OFFSET, computeChecksum(bytes.subarray(HEADER_BYTES)), true);
  return bytes;
}

/** The data section of a container that this release wrote, as a view. No cache changes it. */
export function getDataSection(container: Uint8Array): Uint8Array {
  return sliceSection(container.subarray(HEADER_BYTES));
}

/** A plain view of the caller's bytes. A Node `Buffer` would not do, since its `slice` does not copy. */
function viewBytes(saved: SavedBytes): Uint8Array {
  if (ArrayBuffer.isView(saved)) {
    if (getTypedArrayName(saved) === "Uint8Array") return new Uint8Array(saved.buffer, saved.byteOffset, saved.length);
  } else if (saved?.[Symbol.toStringTag] === "ArrayBuffer") return new Uint8Array(saved);
  throw createValueError("bytes", "a Uint8Array or an ArrayBuffer", saved);
}

/** Validates the header and the checksum. */
function readHeader(bytes: Uint8Array): { version: number; v1TextLength: number } {
  const { length } = bytes;
  if (length === 0 || SIGNATURE.some((byte, i) => i < length && bytes[i] !== byte)) {
    const reason = length > 0 ? "the signature is missing" : "the input is empty";
    throw new LoadError("foreign", `these bytes were not saved by knnkit: ${reason}`);
  }
  if (length < HEADER_BYTES) throw new LoadError("truncated", `the saved bytes are truncated: only ${length} are left`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const version = header.getUint32(VERSION_OFFSET, true);
  if (version > FORMAT_VERSION) {
    throw new LoadError(
      "newer",
      `the saved bytes have format version ${version}, and this release reads up to ${FORMAT_VERSION}; upgrade knnkit`,
    );
  }
  const total = header.getFloat64(TOTAL_LENGTH_OFFSET, true);
  if (length < total) throw new LoadError("truncated", `the saved bytes are truncated: ${length} of ${total} are left`);
  const v1TextLength = header.getUint32(V1_TEXT_LENGTH_OFFSET, true);
  const isIntact =
    version > 0 &&
    (version === 1) === v1TextLength > 0 &&
    length === total &&
    length % 16 === 0 &&
    header.getUint32(RESERVED_OFFSET, true) === 0 &&
    header.getUint32(CHECKSUM_OFFSET, true) === (computeChecksum(bytes.subarray(HEADER_BYTES)) ^ v1TextLength) >>> 0;
  if (isIntact) return { version, v1TextLength };
  throw new LoadError("altered", "the saved bytes were altered: they do not match their header and checksum");
}

function isSavedCache({ type, layoutVersion, bytes }: SavedCache): boolean {
  return typeof type === "string" && Number.isInteger(layoutVersion) && bytes instanceof DataView;
}

function decodeSections(body: Uint8Array): [kind: string, data: unknown] {
  const cacheLists: CacheList[] = [];
  const { kind, data } = decodeSection(body, cacheLists) as { kind: string; data: unknown };
  const savedLists = decodeSection(body.subarray(sliceSection(body).length)) as SavedCache[][];
  cacheLists.forEach((list, i) => {
    list.caches = savedLists[i] ?? [];
    assertValidField(list.caches.every(isSavedCache), "a cache");
  });
  return [kind, data];
}

/**
 * Opens a container, and returns the result of the deserializer for its kind, which receives the data and the format
 * version. The data is untrusted: an error that the deserializer throws becomes a `LoadError` with fault "invalid".
 * A `DataView` in the data is a view of `saved`, so copy what you keep of it.
 */
export function readContainer<Result>(
  saved: SavedBytes,
  deserializers: Readonly<Record<string, (data: never, formatVersion: number) => Result>>,
  ...extraArguments: never[]
): Result {
  checkNoOptions("readContainer", extraArguments);
  const bytes = viewBytes(saved);
  const { version, v1TextLength } = readHeader(bytes);
  const body = bytes.subarray(HEADER_BYTES);
  try {
    const [kind, data] = version === 1 ? (decodeValues(body, v1TextLength) as [string, unknown]) : decodeSections(body);
    if (Object.hasOwn(deserializers, kind)) return deserializers[kind](data as never, version);
    const expectedKinds = Object.keys(deserializers).join(" or ");
    throw new LoadError("other-kind", `the saved bytes hold ${formatValue(kind)}, not ${expectedKinds}`);
  } catch (cause) {
    if ([LoadError, OutOfMemoryError, UnsupportedError].some((Class) => cause instanceof Class)) throw cause;
    const reason = (cause as Error)?.message;
    throw new LoadError("invalid", `the saved bytes have a valid checksum but invalid content: ${reason}`, { cause });
  }
}
