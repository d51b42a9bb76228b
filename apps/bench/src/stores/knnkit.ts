import { join } from "node:path";
import { type Collection, createCollection } from "@knnkit/store";
import { openCollection } from "@knnkit/store/node";
import type { Store, StoreImplementation, StoreRecord, StoreSearch } from "./store";

/** The `upsert` of a store, on a collection. */
export function upsertRecords(collection: Collection, records: readonly StoreRecord[]): Promise<void> {
  return collection.upsert(records.map(({ id, vector, group }) => ({ id, vector, metadata: { group } })));
}

function createSearch(collection: Collection): StoreSearch {
  return async (vector, k, group) =>
    (await collection.search(vector, { k, where: group === undefined ? undefined : { group } })).map(({ id }) => id);
}

function wrapCollection(collection: Collection): Store {
  return {
    upsert: (records) => upsertRecords(collection, records),
    prepare: () => collection.optimize(),
    search: createSearch(collection),
    close: () => collection.close(),
  };
}

/** `createCollection`. */
export const knnkitMemory: StoreImplementation = {
  isDurable: false,
  open: async (_directory, dimensions) => wrapCollection(createCollection({ dimensions, metric: "cosine" })),
};

/** `openCollection`. */
export const knnkitFile: StoreImplementation = {
  isDurable: true,
  async open(directory, dimensions) {
    const path = join(directory, "collection.db");
    let collection = await openCollection(path, { dimensions, metric: "cosine" });
    return {
      ...wrapCollection(collection),
      async buildApproximateIndex(recall) {
        await collection.close();
        collection = await openCollection(path, { recall });
        await collection.optimize();
        return [createSearch(collection)];
      },
      close: () => collection.close(),
    };
  },
};
