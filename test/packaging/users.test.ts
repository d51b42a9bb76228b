// End-to-end tests of the installed tarballs, and of an install from the Git repository.
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { describe, expect, inject, test } from "vitest";
import { getCompilerPaths, getRootManifestFields } from "../../scripts/root-manifest";
import { listPackages, ROOT, readManifest } from "../../scripts/workspace";
import { runCommand, runNode, runNpmInstall, runTool } from "./run";
import { listSpecifiers, listStandaloneSpecifiers } from "./specifiers";

const tempDirectory = inject("tempDirectory");
const userDirectory = join(tempDirectory, "user");

/** Checks typed.ts as an ES module and as CommonJS, and with it every declaration of these specifiers. */
async function checkTypes(directory, specifiers) {
  const imports = specifiers.map((specifier, i) => `export * as all${i} from "${specifier}";\n`).join("");
  const files = ["strict.mts", "strict.cts"];
  for (const file of files)
    writeFileSync(join(directory, file), readFileSync(join(userDirectory, "typed.ts"), "utf8") + imports);
  const flags =
    "--noEmit --strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --module nodenext --target es2022";
  expect(await runTool(directory, "tsc", ...flags.split(" "), ...files)).toBe("");
}

/** Trains on two classes that one threshold separates, and predicts one row of each from the saved model. */
async function checkCommand(directory) {
  const runKnnkit = (...args) => runCommand(directory, join(directory, "node_modules/.bin/knnkit"), ...args);
  expect(await runKnnkit("--version")).toBe(readManifest(ROOT).version);

  const rows = Array.from({ length: 40 }, (_, i) => (i % 2 ? `${100.5 + i},large` : `${0.5 + i},small`));
  writeFileSync(join(directory, "train.csv"), ["length,size", ...rows].join("\n"));
  writeFileSync(join(directory, "queries.csv"), "length\n10.25\n120.25\n");
  await runKnnkit("train", "train.csv", "--target", "size", "--out", "model.knn");
  expect(await runKnnkit("predict", "model.knn", "queries.csv")).toMatch(/10\.25,small.*\s+120\.25,large/);
}

test("the root package.json and tsconfig.json match the packages' manifests (`npm run sync` updates them)", () => {
  expect(readManifest(ROOT)).toMatchObject(getRootManifestFields());
  expect(JSON.parse(readFileSync(join(ROOT, "tsconfig.json"), "utf8")).compilerOptions.paths).toEqual(
    getCompilerPaths(),
  );
});

describe.concurrent("a user", () => {
  test("installs the repository from Git, and gets the library and the command", async () => {
    // Copies the working tree, uncommitted changes included.
    const [repository, directory] = [join(tempDirectory, "repository"), join(tempDirectory, "from-git")];
    const files = (await runCommand(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split(
      "\0",
    );
    for (const file of files)
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
    await runCommand(repository, "git", "init");
    await runCommand(repository, "git", "add", "--all");
    const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
    await runCommand(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--message=All");

    mkdirSync(directory);
    writeFileSync(join(directory, "package.json"), "{}");
    await runNpmInstall(directory, `git+${pathToFileURL(repository)}`);
    for (const file of ["jobs.cjs", "main.mjs"]) copyFileSync(join(userDirectory, file), join(directory, file));
    const specifiers = listStandaloneSpecifiers(readManifest(ROOT));
    for (const loader of ["import", "require"])
      expect(await runNode(directory, "main.mjs", loader, "knnkit", ...specifiers)).toBe("passed");
    await checkCommand(directory);
    await checkTypes(directory, specifiers);
    expect(existsSync(join(directory, "node_modules/knnkit/dist/NOTICE-stdlib.txt"))).toBe(true);
  });

  test("trains and predicts with the command from its tarball", () => checkCommand(userDirectory));

  test("gets the same modules from require() and import, for every subpath", async () => {
    const specifiers = listPackages().flatMap(listSpecifiers);
    expect(JSON.parse(await runNode(userDirectory, "require.cjs", ...specifiers))).toEqual(specifiers);
  });

  test("compiles with strict TypeScript", () => {
    // LangChain's own declarations fail under exactOptionalPropertyTypes. The examples test compiles that subpath.
    const specifiers = listPackages().flatMap(listSpecifiers);
    return checkTypes(
      userDirectory,
      specifiers.filter((specifier) => !specifier.endsWith("/langchain")),
    );
  });

  test.each([
    ["node", "cjs"],
    ["browser", "esm"],
  ])("bundles into one file with esbuild, for %s as %s", async (platform, format) => {
    const outfile = join(tempDirectory, "bundles", `bundle.${format === "cjs" ? "cjs" : "mjs"}`);
    await build({
      entryPoints: [join(userDirectory, "bundled.mjs")],
      bundle: true,
      minify: true,
      platform,
      format,
      outfile,
    });
    expect(await runNode(tempDirectory, outfile)).toBe("passed");
  });

  test("who imports KnnClassifier gets no other model, approximate index or worker", async () => {
    const stdin = { contents: 'export { KnnClassifier } from "knnkit";', resolveDir: userDirectory };
    const [{ text }] = (await build({ stdin, bundle: true, format: "esm", write: false })).outputFiles;
    const names = ["KnnClassifier", "KnnRegressor", "StandardScaler", "loadModel", "Hnsw", "Lsh", "WORKER_SOURCE"];
    expect(names.filter((name) => new RegExp(`(var|class|function) _?${name}\\b`).test(text))).toEqual([
      "KnnClassifier",
    ]);
  });

  // A leak of the points of each fit would add 220 MB over the last three fifths; a leak of the results, more.
  test.each([
    ["2,000", "fits"],
    ["a million", "searches"],
  ])("makes %s %s in one loop, in constant memory", async (_, loop) => {
    const peakMegabytes = JSON.parse(await runNode(userDirectory, "memory.mjs", loop));
    expect(peakMegabytes[4] - peakMegabytes[1]).toBeLessThan(60);
  });
});
