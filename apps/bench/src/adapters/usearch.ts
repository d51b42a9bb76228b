import { join } from "node:path";
import { type Matrix, rowOf, sliceRows } from "@knnkit/core";
import { getPeerPath, readPackageVersion, requirePeer } from "../harness/paths";
import { type Adapter, createPerQuerySearch, type Inputs, type Search } from "./adapter";

interface UsearchIndex {
  add(keys: BigUint64Array, vectors: Matrix["data"], threadCount: number): void;
  search(vectors: ArrayLike<number>, k: number, threadCount: number): { keys: BigUint64Array };
  save(path: string): void;
  load(path: string): void;
}

/** Creates the adapter for npm's usearch, with the same graph parameters as hnswlib. It selects its SIMD at run time. */
export function createAdapter({ points, queries, metric, mode, k, directory }: Inputs): Adapter {
  const Index: new (options: object) => UsearchIndex = requirePeer("usearch").Index;
  const keys = BigUint64Array.from({ length: points.rows }, (_, id) => BigInt(id));
  const queryRows = Array.from({ length: queries.rows }, (_, i) => rowOf(queries, i));
  const metricName = metric === "cosine" ? "cos" : "l2sq";
  const options = { dimensions: points.cols, metric: metricName, connectivity: 16, expansion_add: 100 };

  function createSearch(index: UsearchIndex, savedPath?: string): Search {
    const searchBatch: Search = (queryCount) => {
      const ids = index.search(sliceRows(queries, 0, queryCount).data, k, 1).keys;
      return () => Array.from({ length: queryCount }, (_, i) => Array.from(ids.subarray(i * k, (i + 1) * k), Number));
    };
    const searchOne = (query: ArrayLike<number>): number[] => Array.from(index.search(query, k, 1).keys, Number);
    const search = mode === "one" ? createPerQuerySearch(queryRows, searchOne) : searchBatch;
    search.saveIndex = (path) => index.save(path);
    // The Node binding accepts expansion_search only in the constructor, so the graph is reloaded for each value.
    search.tune = (searchBudget) => {
      if (!savedPath) {
        savedPath = join(directory, "usearch");
        index.save(savedPath);
      }
      index = new Index({ ...options, expansion_search: searchBudget });
      globalThis.gc?.();
      index.load(savedPath);
    };
    return search;
  }

  return {
    version: readPackageVersion(getPeerPath("npm/node_modules/usearch")),
    buildIndex() {
      const index = new Index(options);
      index.add(keys, points.data, 1);
      return createSearch(index);
    },
    loadIndex(path) {
      const index = new Index(options);
      index.load(path);
      return createSearch(index, path);
    },
  };
}
