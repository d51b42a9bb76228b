// knnkit's indexes, exact and approximate. The variant is a class that @knnkit/indexes exports, or "createIndex".
import { readFileSync, writeFileSync } from "node:fs";
import { type Points, rowOf, sliceRows, toRows } from "@knnkit/core";
import * as indexes from "@knnkit/indexes";
import { type Adapter, createPerQuerySearch, type Inputs, KNNKIT_VERSION, type Search } from "./adapter";

function constructIndex(variant: string, points: Points, options: object): indexes.NeighborIndex {
  if (variant === "createIndex") return indexes.createIndex(points, options);
  // Looked up at run time, because a baseline build may lack the class.
  const IndexClass = Reflect.get(indexes, variant);
  if (!IndexClass) throw new RangeError(`knnkit ${KNNKIT_VERSION} does not export ${variant}`);
  return new IndexClass(points, options);
}

/** Creates the adapter. `inputs.fallback` is defined only for approximate indexes. */
export function createAdapter(inputs: Inputs): Adapter {
  const { variant, points, queries, metric, mode, k, radius = 0, nested, fallback } = inputs;
  const inputPoints = nested ? toRows(points) : points;
  const queryRows: ArrayLike<number>[] = nested
    ? toRows(queries)
    : Array.from({ length: mode === "one" ? queries.rows : 0 }, (_, i) => rowOf(queries, i));
  const options = fallback === undefined ? { metric } : { metric, fallback };

  function createSearch(index: indexes.NeighborIndex): Search {
    const searchBatch: Search = (queryCount) => {
      const batch = nested ? queryRows.slice(0, queryCount) : sliceRows(queries, 0, queryCount);
      const neighbors = mode === "batch" ? index.searchBatch(batch, k) : index.withinBatch(batch, radius);
      return () => Array.from(neighbors, ({ ids }) => ids);
    };
    const search =
      mode === "one" ? createPerQuerySearch(queryRows, (query) => index.search(query, k).ids) : searchBatch;
    search.tune = (recall) => Object.assign(index, { recall }).prepare({ k });
    search.saveIndex = (path) => writeFileSync(path, index.toBytes());
    return search;
  }

  return {
    version: KNNKIT_VERSION,
    buildIndex: () => createSearch(constructIndex(variant, inputPoints, options).prepare({ k })),
    loadIndex: (path) => createSearch(indexes.loadIndex(readFileSync(path))),
  };
}
