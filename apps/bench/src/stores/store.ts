// The interface through which the collection job drives each vector store.
import { createRequire } from "node:module";
import { getPeerPath } from "../harness/paths";

/** A record. Its id is its row number as text, and a filter selects one of ten groups. */
export interface StoreRecord {
  readonly id: string;
  readonly vector: Float32Array;
  readonly group: number;
}

/** Returns the ids of the `k` nearest records by cosine distance, in `group` if that is given. */
export type StoreSearch = (vector: Float32Array, k: number, group?: number) => Promise<string[]>;

/** An open store. */
export interface Store {
  /** Writes a batch: durably, if the store has files. */
  upsert(records: readonly StoreRecord[]): Promise<void>;
  /** Builds the index that exact searches use, if there is one. */
  prepare?(): Promise<void>;
  search: StoreSearch;
  /** Builds an approximate index, and returns its searches in order of rising cost. */
  buildApproximateIndex?(recall: number): Promise<StoreSearch[]>;
  close(): Promise<void>;
}

/** Opens a store in a directory, which holds the records of an earlier one if `isDurable`. */
export interface StoreImplementation {
  readonly isDurable: boolean;
  open(directory: string, dimensions: number): Promise<Store>;
}

/** Loads one of the peer stores, which are installed apart because they are large. */
export const requireStore: NodeJS.Require = createRequire(getPeerPath("collections", "index.js"));
