// Enforces the dependency order of the packages, and that each manifest declares what the sources import.
import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, sep } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { listPackages } from "../scripts/workspace";

/** A package may depend only on the packages before it. */
const PACKAGE_ORDER = [
  ...["core", "kernels", "linalg", "metrics", "indexes", "preprocess", "models", "datasets", "manifold"],
  ...["webgpu", "store", "postgres", "tabular", "plot", "knnkit"],
];

/** Lists the packages that the sources import, type imports included. A relative import that leaves `directory` is listed as its path. */
function listImportedPackages(directory) {
  const names = globSync("src/**/*.ts", { cwd: directory, exclude: ["src/generated/**"] }).flatMap((file) => {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(directory, file), "utf8"));
    return importedFiles.flatMap(({ fileName: specifier }) => {
      if (isBuiltin(specifier)) return [];
      if (!specifier.startsWith(".")) return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
      const path = join(directory, dirname(file), specifier);
      return path.startsWith(directory + sep) ? [] : path;
    });
  });
  return [...new Set(names)];
}

describe.each(listPackages())("$name", (manifest) => {
  const dependencyNames = Object.keys(manifest.dependencies ?? {});
  const peerNames = Object.keys(manifest.peerDependencies ?? {});

  test("declares exactly the dependencies that it imports", () => {
    const importedNames = listImportedPackages(manifest.directory).filter((name) => !peerNames.includes(name));
    expect(importedNames.sort()).toEqual(dependencyNames.toSorted());
  });

  test("depends only on lower layers", () => {
    const layer = basename(manifest.directory);
    expect(PACKAGE_ORDER).toContain(layer);
    const lowerLayers = PACKAGE_ORDER.slice(0, PACKAGE_ORDER.indexOf(layer)).map((name) => `@knnkit/${name}`);
    const workspaceNames = [...dependencyNames, ...peerNames].filter((name) => /^@?knnkit(\/|$)/.test(name));
    expect(workspaceNames.filter((name) => !lowerLayers.includes(name))).toEqual([]);
  });

  test("declares each peer dependency as optional, and as a development dependency", () => {
    const isDeclared = (name) => manifest.peerDependenciesMeta?.[name]?.optional && manifest.devDependencies?.[name];
    expect(peerNames.filter((name) => !isDeclared(name))).toEqual([]);
  });
});
