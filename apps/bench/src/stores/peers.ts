// Other vector stores for Node, each through its documented bulk write and search, with default settings.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { requireStore, type StoreImplementation, type StoreRecord, type StoreSearch } from "./store";

const LANCE_EF_VALUES = [20, 40, 80, 160, 320, 640, 1280, 2560];

/** LanceDB, on all cores. It appends, which is cheaper than an upsert. */
export const lanceDb: StoreImplementation = {
  isDurable: true,
  async open(directory) {
    const { connect, Index } = requireStore("@lancedb/lancedb");
    const database = await connect(directory);
    let table = (await database.tableNames()).length > 0 ? await database.openTable("records") : undefined;
    const createSearch =
      (ef?: number): StoreSearch =>
      async (vector, k, group) => {
        let query = table.vectorSearch(vector).distanceType("cosine").select(["id", "_distance"]).limit(k);
        if (group !== undefined) query = query.where(`category = '${group}'`);
        if (ef) query = query.ef(ef).refineFactor(2);
        return (await query.toArray()).map(({ id }: StoreRecord) => id);
      };
    return {
      async upsert(records) {
        const rows = records.map(({ id, vector, group }) => ({
          id,
          vector: Array.from(vector),
          category: String(group),
        }));
        if (table) await table.add(rows);
        else table = await database.createTable("records", rows);
      },
      async prepare() {
        await table.optimize();
        await table.createIndex("category", { config: Index.bitmap() });
      },
      search: createSearch(),
      async buildApproximateIndex() {
        await table.createIndex("vector", { config: Index.hnswSq({ distanceType: "cosine", efConstruction: 100 }) });
        return LANCE_EF_VALUES.map(createSearch);
      },
      close: async () => database.close(),
    };
  },
};

/** sqlite-vec, with the group as a metadata column. It inserts by row id, which is cheaper than an upsert. */
export const sqliteVec: StoreImplementation = {
  isDurable: true,
  async open(directory, dimensions) {
    const database = new DatabaseSync(join(directory, "records.db"), { allowExtension: true });
    requireStore("sqlite-vec").load(database);
    const columns = `vector float[${dimensions}] distance_metric=cosine, category integer`;
    database.exec(`CREATE VIRTUAL TABLE IF NOT EXISTS records USING vec0(${columns})`);
    const insert = database.prepare("INSERT INTO records (rowid, vector, category) VALUES (?, ?, ?)");
    const select = "SELECT rowid FROM records WHERE vector MATCH ? AND k = ?";
    const [selectAll, selectGroup] = [select, `${select} AND category = ?`].map((sql) => database.prepare(sql));
    return {
      async upsert(records) {
        database.exec("BEGIN");
        for (const { id, vector, group } of records) insert.run(BigInt(id), vector, BigInt(group));
        database.exec("COMMIT");
      },
      async search(vector, k, group) {
        const rows =
          group === undefined ? selectAll.all(vector, BigInt(k)) : selectGroup.all(vector, BigInt(k), BigInt(group));
        return rows.map(({ rowid }) => String(rowid));
      },
      close: async () => database.close(),
    };
  },
};

/** Orama, in memory. */
export const orama: StoreImplementation = {
  isDurable: false,
  async open(_directory, dimensions) {
    const { create, insertMultiple, search } = await import(requireStore.resolve("@orama/orama"));
    const database = create({ schema: { vector: `vector[${dimensions}]`, group: "enum" } });
    return {
      upsert: async (records) =>
        insertMultiple(
          database,
          records.map((record) => ({ ...record, vector: Array.from(record.vector) })),
        ),
      async search(value, limit, group) {
        const where = group === undefined ? undefined : { group: { eq: group } };
        const request = { mode: "vector", vector: { value, property: "vector" }, similarity: -1, includeVectors: true };
        return (await search(database, { ...request, limit, where })).hits.map(({ id }: StoreRecord) => id);
      },
      close: async () => undefined,
    };
  },
};

/** Vectra. Its file is one JSON text, which cannot hold these workloads, so the records go straight into its memory. */
export const vectra: StoreImplementation = {
  isDurable: false,
  async open(directory) {
    const index = new (requireStore("vectra").LocalIndex)(directory);
    await index.createIndex();
    await index.loadIndexData();
    return {
      async upsert(records) {
        for (const { id, vector, group } of records) {
          index._data.items.push({ id, vector: Array.from(vector), norm: Math.hypot(...vector), metadata: { group } });
        }
      },
      async search(vector, k, group) {
        const filter = group === undefined ? undefined : { group: { $eq: group } };
        return (await index.queryItems(Array.from(vector), "", k, filter)).map(
          ({ item }: { item: StoreRecord }) => item.id,
        );
      },
      close: async () => undefined,
    };
  },
};
