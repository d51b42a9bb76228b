// The collection in memory, and its saved form.
import { readContainer, type SavedBytes, toMatrix, writeContainer } from "@knnkit/core";
import { assertValidField, checkNoOptions, LazyBytes, validateUniqueStrings } from "@knnkit/core/internal";
import { BaseCollection } from "./base-collection";
import type { Collection, CollectionOptions } from "./collection";
import { isPlainObject, type JsonObject } from "./json";
import { copyVectors } from "./local/compaction";
import { LocalBackend } from "./local/local-backend";
import { type CollectionSettings, checkCollectionOptions, resolveSettings } from "./settings";

/** A collection in memory, which can be saved. */
export interface MemoryCollection<Metadata extends object = JsonObject> extends Collection<Metadata> {
  /** The settings and the records of all writes that have resolved, for `loadCollection`. */
  toBytes(): Uint8Array<ArrayBuffer>;
}

const KIND = "Collection";

/** The schema of a saved collection. docs/collections.md describes it. */
interface SavedCollection<Bytes> extends CollectionSettings {
  readonly ids: readonly string[];
  readonly metadata: readonly string[];
  readonly vectors: Bytes;
}

class InMemoryCollection<Metadata extends object> extends BaseCollection<Metadata> {
  private readonly records: LocalBackend;

  constructor(settings: CollectionSettings, records: LocalBackend) {
    super(settings, records);
    this.records = records;
  }

  toBytes(...extraArguments: never[]): Uint8Array<ArrayBuffer> {
    checkNoOptions("toBytes", extraArguments);
    this.assertOpen();
    const { dimensions, metric, recall } = this;
    const entries = [...this.records.entryById.values()];
    const valueCount = entries.length * dimensions;
    const saved: SavedCollection<LazyBytes> = {
      dimensions,
      metric,
      recall,
      ids: entries.map(({ id }) => id),
      metadata: entries.map(({ metadataText }) => metadataText),
      vectors: new LazyBytes(valueCount * Float32Array.BYTES_PER_ELEMENT, ({ buffer, byteOffset }) =>
        copyVectors(entries, new Float32Array(buffer, byteOffset, valueCount)),
      ),
    };
    return writeContainer(KIND, saved);
  }
}

/** Creates an empty collection in memory. It works in Node, browsers and workers. */
export function createCollection<Metadata extends object = JsonObject>(
  options: CollectionOptions,
): MemoryCollection<Metadata> {
  checkCollectionOptions("createCollection", options);
  const settings = resolveSettings(options);
  return new InMemoryCollection(settings, new LocalBackend(settings));
}

function deserializeCollection<Metadata extends object>(saved: SavedCollection<DataView>): MemoryCollection<Metadata> {
  const settings = resolveSettings(saved);
  const ids = validateUniqueStrings("the list of ids", saved.ids);
  const isMetadata = (text: string): boolean => typeof text === "string" && isPlainObject(JSON.parse(text));
  assertValidField(saved.metadata.length === ids.length && saved.metadata.every(isMetadata), "the metadata");
  const { buffer, byteOffset, byteLength } = saved.vectors;
  const data = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
  const vectors = { data, rows: ids.length, cols: settings.dimensions };
  toMatrix(vectors, { name: "vectors" });
  const records = new LocalBackend(settings);
  records.insertLoaded({ ids, vectors, metadataTexts: saved.metadata });
  return new InMemoryCollection(settings, records);
}

/** Loads the result of a collection's `toBytes`. The type argument is not checked. */
export function loadCollection<Metadata extends object = JsonObject>(
  bytes: SavedBytes,
  ...extraArguments: never[]
): MemoryCollection<Metadata> {
  checkNoOptions("loadCollection", extraArguments);
  return readContainer(bytes, { [KIND]: deserializeCollection<Metadata> });
}
