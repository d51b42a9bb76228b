import { expect, test } from "vitest";
import { expectCommandError, runCommand, runJsonCommand, writeFile } from "./run-command";

function encodeNpy(rows) {
  const header = `${`{'descr': '<f8', 'fortran_order': False, 'shape': (${rows.length}, ${rows[0].length}), }`.padEnd(117)}\n`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, "latin1"),
    Buffer.from(Float64Array.from(rows.flat()).buffer),
  ]);
}

writeFile(
  "points.npy",
  encodeNpy([
    [0, 0],
    [3, 4],
    [6, 8],
  ]),
);
writeFile("points.csv", "id,a,b\n1,0,0\n2,3,4\n3,6,8\n");
writeFile("queries.npy", encodeNpy([[6, 8]]));
writeFile("queries.csv", "B,A\n8,6\n");

test.each([
  ["points.npy", "queries.npy"],
  ["points.csv", "queries.csv"],
  ["points.csv", "queries.npy"],
])("search finds the nearest of %s to %s", (points, queries) => {
  expect(runCommand(`search ${points} --queries ${queries} -k 2`).stdout).toBe(
    "query,rank,id,distance\n0,1,2,0\n0,2,1,5\n",
  );
});

test("without queries, search lists the neighbors of each point, excluding itself", () => {
  const { stdout } = runCommand("search - -k 1 --metric manhattan", encodeNpy([[7], [7], [7], [9]]));
  expect(stdout).toBe("query,rank,id,distance\n0,1,1,0\n1,1,0,0\n2,1,0,0\n3,1,0,2\n");
});

test("search rejects queries of another dimension, and a missing value", () => {
  expectCommandError(runCommand("search points.npy -q -", encodeNpy([[1, 2, 3]])), /standard input: .*2.*3/);
  expectCommandError(runCommand("search points.npy -q -", "a,b\n1,2\n3,\n"), /line 3, column "b"/);
});

test("an NPY array is trained on by column number, and predicted without that column", () => {
  const rows = Array.from({ length: 20 }, (_, row) => [row % 2, 10 * (row % 2) + row / 50]);
  expect(runJsonCommand("train -t 1 -o model.knn", encodeNpy(rows))).toMatchObject({
    task: "classification",
    score: 1,
  });
  expect(runCommand("predict model.knn", encodeNpy([[10.1], [0.1]])).stdout).toBe(
    "column 1,prediction,share\n10.1,1,1\n0.1,0,1\n",
  );
});
