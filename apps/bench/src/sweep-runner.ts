// The process that times one case of the sweep: knnkit or, with the argument "npm", static-kdtree.
import { sliceRows, toRows } from "@knnkit/core";
import { readArray } from "./harness/arrays";
import { requirePeer } from "./harness/paths";
import { redirectImports } from "./harness/redirect-imports";
import type { BenchmarkCase } from "./sweep/cases";

redirectImports();
const { timeCall, timeCase } = await import("./sweep/features");

const [json, path, runtime] = process.argv.slice(2);
const benchmarkCase: BenchmarkCase = JSON.parse(json);
const values = {
  data: readArray<Float64Array>(path, Float64Array),
  rows: benchmarkCase.rowCount + benchmarkCase.queryCount,
  cols: benchmarkCase.dimension,
};

function createStaticKdTreeCall(): () => unknown {
  const createTree = requirePeer("static-kdtree");
  const [points, queries] = [
    toRows(sliceRows(values, 0, benchmarkCase.rowCount)),
    toRows(sliceRows(values, benchmarkCase.rowCount, Infinity)),
  ];
  return () => {
    const tree = createTree(points);
    return queries.map((query) => tree.knn(query, benchmarkCase.k));
  };
}

console.log(
  JSON.stringify(await (runtime === "npm" ? timeCall(createStaticKdTreeCall()) : timeCase(benchmarkCase, values))),
);
