import { toRows } from "@knnkit/core";
import { requirePeer } from "../harness/paths";
import { type Adapter, createPerQuerySearch, type Inputs, type Search } from "./adapter";

/** Creates the adapter for npm's static-kdtree. */
export function createAdapter({ points, queries, mode, k, radius }: Inputs): Adapter {
  const createTree = requirePeer("static-kdtree");
  const [pointRows, queryRows] = [toRows(points), toRows(queries)];
  function buildIndex(): Search {
    const tree = createTree(pointRows);
    if (mode !== "within") return createPerQuerySearch(queryRows, (query) => tree.knn(query, k));
    return createPerQuerySearch(queryRows, (query) => {
      const ids: number[] = [];
      tree.rnn(query, radius, (id: number) => void ids.push(id));
      return ids;
    });
  }
  return { version: requirePeer("static-kdtree/package.json").version, buildIndex };
}
