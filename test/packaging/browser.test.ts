// A Vite build of user/web in Chromium and in Firefox.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from "vitest";
import { listBrowsers } from "./browsers";
import { runNode, runTool } from "./run";

const webDirectory = join(inject("tempDirectory"), "user/web");

const HEADERS = {
  plain: {},
  isolated: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  strict: { "Content-Security-Policy": "script-src 'self'" },
  webAssembly: { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" },
};

const servers = {};
let nodeResults: { files: unknown; answers: unknown; neighbors: unknown; worker: string };

beforeAll(async () => {
  [nodeResults] = await Promise.all([
    runNode(webDirectory, "in-node.mjs").then(JSON.parse),
    runTool(webDirectory, "vite", "build"),
    runNode(webDirectory, "../node_modules/knnkit/dist/cli.js", "train", "--out", "penguins.knn"),
  ]);
  writeFileSync(join(webDirectory, "dist/pool-worker.js"), nodeResults.worker);
  for (const [name, headers] of Object.entries(HEADERS)) {
    servers[name] = await preview({
      root: webDirectory,
      configFile: false,
      preview: { host: "127.0.0.1", port: 0, headers },
    });
  }
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

describe.each(listBrowsers())("in $name", ({ isInstalled, launchBrowser }) => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;

  beforeAll(async () => {
    if (isInstalled) browser = await launchBrowser();
  });
  beforeEach(({ skip }) => skip(!isInstalled));
  afterAll(() => browser?.close());

  /** Runs a task on a new page. It starts from a timer, since a script that the debugger evaluates may ignore the policy. */
  async function runTask(headers, runnerName, ...task) {
    const page = await browser.newPage();
    try {
      await page.goto(servers[headers].resolvedUrls.local[0]);
      return await page.evaluate(
        ([runnerName, task]) =>
          new Promise((resolve) => setTimeout(resolve)).then(() => globalThis[runnerName](...task)),
        [runnerName, task],
      );
    } finally {
      await page.close();
    }
  }

  describe.each(["runOnPage", "runInWorker"])("%s", (runnerName) => {
    test("a pipeline classifies", async () => {
      expect(await runTask("plain", runnerName, "classifyPoints")).toEqual([true, false]);
    });

    test("a table model from `knnkit train --out` predicts, and so does one trained here", async () => {
      const base64 = readFileSync(join(webDirectory, "penguins.knn"), "base64");
      const species = ["Adelie", "Gentoo", "Chinstrap"];
      expect(await runTask("plain", runnerName, "predictPenguins", base64)).toEqual([species, species]);
    });

    test("1,000 indexes coexist in memory", async () => {
      expect(await runTask("plain", runnerName, "countSelfMatches")).toBe(1000);
    });

    test("bytes saved in Node give the same answers, bit for bit", async () => {
      expect(await runTask("plain", runnerName, "querySavedFiles", nodeResults.files)).toEqual(nodeResults.answers);
    });

    test("under a policy that blocks WebAssembly, models and brute force work, and KdTree names the required directive", async () => {
      expect(await runTask("strict", runnerName, "classifyPoints")).toEqual([true, false]);
      expect(await runTask("strict", runnerName, "searchIndex", "createIndex")).toEqual(nodeResults.neighbors);
      await expect(runTask("strict", runnerName, "searchIndex", "KdTree")).rejects.toThrow("wasm-unsafe-eval");
    });
  });

  test.each(["plain", "isolated"])("a WorkerPool searches on a page with %s headers", async (headers) => {
    expect(await runTask(headers, "runOnPage", "searchOnPool")).toEqual({
      matchesSerial: [true, true],
      isolated: headers === "isolated",
    });
  });

  test("under a policy that blocks blob URLs, a WorkerPool requires workerUrl and works with it", async () => {
    await expect(runTask("webAssembly", "runOnPage", "searchOnPool")).rejects.toThrow("workerUrl");
    const { matchesSerial } = await runTask("webAssembly", "runOnPage", "searchOnPool", {
      workerUrl: "/pool-worker.js",
    });
    expect(matchesSerial).toEqual([true, true]);
  });
});
