import { toRows } from "@knnkit/core";
import { requirePeer } from "../harness/paths";
import { type Adapter, createPerQuerySearch, type Inputs, type Search } from "./adapter";

/** Creates the adapter for npm's ml-knn. */
export function createAdapter({ points, queries, k }: Inputs): Adapter {
  const Knn = requirePeer("ml-knn");
  const [pointRows, queryRows] = [toRows(points), toRows(queries)];
  // ml-knn exposes neighbors only through its tree, where a point's last element is its label. The ids are the labels.
  const ids = [...pointRows.keys()];
  function buildIndex(): Search {
    const { kdTree } = new Knn(pointRows, ids, { k });
    return createPerQuerySearch(queryRows, (query) =>
      kdTree.nearest(query, k).map(([point]: number[][]) => point.at(-1)),
    );
  }
  return { version: requirePeer("ml-knn/package.json").version, buildIndex };
}
