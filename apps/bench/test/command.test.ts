// Runs the built command, with no peer installed.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const resolvePath = (file) => fileURLToPath(new URL(file, import.meta.url));

function createTemporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "knnkit-bench-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

function runBench(args, peersDirectory = resolvePath("no-peers")) {
  const env = { ...process.env, KNNKIT_PEERS: peersDirectory };
  return spawnSync(process.execPath, [resolvePath("../dist/main.js"), ...args.split(" ")], { env, encoding: "utf8" });
}

test.each(["batch", "one", "within"])("the mode %s validates knnkit's results and reports missing peers", (mode) => {
  const { stdout, status } = runBench(
    `clustered:500x3 --queries 20 --only brute,scipy,static-kdtree --mode ${mode} --json`,
  );
  expect(JSON.parse(stdout).search).toMatchObject({
    results: [{ name: "brute", queryCount: 20, correctFraction: 1 }],
    incompleteRuns: [
      { name: "scipy", status: "not installed" },
      { name: "static-kdtree", status: "not installed" },
    ],
  });
  expect(status).toBe(0);
});

test.each([
  ["nowhere", /workload must be one of .*; got nowhere/],
  ["words", /is not installed; run: npm run bench -- install/],
  ["uniform:50x2 --only nobody", /--only must name some of .*; got nobody/],
  ["uniform:50x2 -k 51", /k must be .* in 1..50/],
  ["uniform:50x2 --job approximate --mode within", /--mode must be/],
  ["uniform:50x2 --baseline nowhere", /--baseline must be a built checkout/],
])("%s is rejected", (args, message) => {
  expect(runBench(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("the modeling jobs run without scikit-learn, and leave-one-out agrees with the graph", () => {
  const { stdout, status } = runBench("iris --job predict,select,loo --runs 1 --json");
  const withoutPeer = { results: [{ runCount: 1 }], note: expect.stringMatching(/is not installed/) };
  expect(JSON.parse(stdout)).toMatchObject({
    predict: withoutPeer,
    select: withoutPeer,
    loo: { results: [{}, {}], passed: true },
  });
  expect(status).toBe(0);
});

test("the job approximate measures the recall that each request reaches", () => {
  const { stdout, status } = runBench(
    "normal:5000x16 --job approximate --rows 1500 --only lsh,brute,usearch --runs 1 --json",
  );
  const { rowCount, results, incompleteRuns } = JSON.parse(stdout).approximate;
  expect([rowCount, results[1].trials[0].recall, incompleteRuns[0].name, status]).toEqual([1500, 1, "usearch", 0]);
  expect(results[0].requestedTrials.map(({ setting }) => setting)).toEqual([0.8, 0.9, 0.95, 0.99]);
  expect(results[0].requestedTrials[0].recall).toBeLessThan(results[0].requestedTrials[3].recall);
});

test("the job start gets a prediction with every import style", () => {
  const { stdout, status } = runBench("iris --job start --runs 1 --json");
  expect(JSON.parse(stdout).start.results.map(({ label }) => label)).toEqual(["setosa", "setosa", "setosa"]);
  expect(status).toBe(0);
});

test("--reuse loads the saved index for the same points, and builds one for other points", () => {
  const peersDirectory = createTemporaryDirectory();
  const [built, loaded, rebuilt] = [1000, 1000, 999].map((rowCount) => {
    const flags = "--job approximate --only hnsw --mode one --recalls 0.9 --queries 50 --runs 1 --reuse --json";
    return JSON.parse(runBench(`normal:1000x16 --rows ${rowCount} ${flags}`, peersDirectory).stdout).approximate
      .results[0];
  });
  expect([built, loaded, rebuilt].map((result) => "buildMs" in result)).toEqual([true, false, true]);
  expect(loaded.requestedTrials[0].recall).toBe(built.requestedTrials[0].recall);
});

test("--baseline times the indexes of the other checkout, and validates their results", () => {
  const checkout = createTemporaryDirectory();
  const files = {
    "packages/knnkit/package.json": `{ "version": "0.0.0" }`,
    "packages/indexes/dist/index.js": "",
    "node_modules/@knnkit/metrics/index.js": `export * from "${new URL("../../../packages/metrics/dist/index.js", import.meta.url)}";`,
    "node_modules/@knnkit/indexes/index.js": `export class BruteForce {
      prepare() { return this; }
      searchBatch() { return [{ ids: [0] }]; }
    }`,
  };
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(checkout, file)), { recursive: true });
    writeFileSync(join(checkout, file), content);
  }
  const { stdout, status } = runBench(
    `uniform:50x2 --only brute --limit Infinity --baseline ${checkout} --rounds 1 --json`,
  );
  const times = { baselineMs: expect.any(Number), currentMs: expect.any(Number) };
  expect(JSON.parse(stdout).baseline).toMatchObject({
    results: [times, times],
    failures: [expect.stringContaining(checkout)],
  });
  expect(status).toBe(1);
});

test("the jobs builds, workers and filters get the results of the calling thread", () => {
  const { stdout } = runBench("uniform:2000x3 --job builds,workers,filters --only kdtree --queries 20 --runs 1 --json");
  const { builds, workers, filters } = JSON.parse(stdout);
  for (const report of [builds, workers]) expect(report.results[1]).toMatchObject({ workerCount: 2, passed: true });
  expect(filters.results.map(({ recall }) => recall)).toEqual([1, 1, 1, 1]);
});
