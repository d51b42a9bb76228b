import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { listPackages } from "../../scripts/workspace";
import { getSlug, getTarballPath, runCommand, runNode, runPnpm, runTool } from "./run";
import { listStandaloneSpecifiers } from "./specifiers";

const tempDirectory = inject("tempDirectory");
const packages = listPackages();
const workspaceDirectory = join(tempDirectory, "isolated");

/** Safari parses Unicode property escapes, although esbuild lists them as unsupported. */
const SAFARI_OPTIONS = { target: "safari18", supported: { "regexp-unicode-property-escapes": true } };

// One project for each package. Without hoisting, pnpm lets a package see only what it declares.
beforeAll(async () => {
  const overrides = Object.fromEntries(
    packages.map((manifest) => [manifest.name, `file:${getTarballPath(tempDirectory, manifest)}`]),
  );
  for (const { name, peerDependencies } of packages) {
    const directory = join(workspaceDirectory, getSlug(name));
    mkdirSync(directory, { recursive: true });
    // The driver is the caller's, but no part of that package works without it.
    const dependencies = { [name]: overrides[name], pg: peerDependencies?.pg };
    writeFileSync(join(directory, "package.json"), JSON.stringify({ dependencies }));
    for (const file of ["jobs.cjs", "main.mjs"]) copyFileSync(join(tempDirectory, "user", file), join(directory, file));
  }
  writeFileSync(join(workspaceDirectory, "package.json"), "{}");
  writeFileSync(
    join(workspaceDirectory, "pnpm-workspace.yaml"),
    JSON.stringify({ packages: ["*"], hoist: false, overrides }),
  );
  await runPnpm(workspaceDirectory, "install", "--ignore-scripts", "--prefer-offline", "--no-frozen-lockfile");
});

describe.concurrent.each(packages)("$name", (manifest) => {
  const { name } = manifest;
  const tarball = getTarballPath(tempDirectory, manifest);

  test.each(["import", "require"])("works as the only dependency of a project, loaded by %s", async (loader) => {
    const specifiers = listStandaloneSpecifiers(manifest);
    expect(await runNode(join(workspaceDirectory, getSlug(name)), "main.mjs", loader, name, ...specifiers)).toBe(
      "passed",
    );
  });

  test("contains only its build output, README and licenses", async () => {
    const files = (await runCommand(tempDirectory, "tar", "-tzf", tarball))
      .split("\n")
      .map((path) => path.slice("package/".length));
    const isBuildOutput = (path) => /^dist\/[\w/-]+\.(c?js|d\.ts)$/.test(path);
    const code = await runCommand(
      tempDirectory,
      "tar",
      "-xzOf",
      tarball,
      ...files.filter(isBuildOutput).map((path) => `package/${path}`),
    );
    const notices = /function loadPower|WORKER_SOURCE = /.test(code) ? ["dist/NOTICE-stdlib.txt"] : [];
    expect(files.filter((path) => !isBuildOutput(path)).sort()).toEqual([
      "LICENSE",
      "README.md",
      ...notices,
      "package.json",
    ]);
  });

  test("contains no syntax that Safari cannot parse, such as `using`", () => {
    const paths = globSync(`user/node_modules/${name}/dist/**/*.js`, { cwd: tempDirectory });
    const needsLowering = (path) => {
      const source = readFileSync(join(tempDirectory, path), "utf8");
      return transformSync(source, SAFARI_OPTIONS).code !== transformSync(source, { target: "esnext" }).code;
    };
    expect(paths).not.toEqual([]);
    expect(paths.filter(needsLowering)).toEqual([]);
  });

  test("passes publint", async () => {
    expect(await runTool(tempDirectory, "publint", "run", tarball, "--strict")).toContain("All good");
  });
});
