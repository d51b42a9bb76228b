// Derives the generated fields of the root package.json and tsconfig.json from the packages' manifests.
import { basename } from "node:path";
import { listPackages, type Manifest } from "./workspace.ts";

/** Merges dependency maps, sorted by name and without the workspace's own packages. */
export function mergeDependencies<Value>(maps: (Record<string, Value> | undefined)[]): Record<string, Value> {
  const entries = maps.flatMap((map) => Object.entries(map ?? {}));
  return Object.fromEntries(entries.filter(([name]) => !/^(@knnkit\/|knnkit$)/.test(name)).sort());
}

/** Returns the fields that the root manifest repeats, so that an install from Git equals one of the `knnkit` package. */
export function getRootManifestFields(): Partial<Manifest> {
  const packages = listPackages();
  const { version, exports, bin } = packages.find(({ name }) => name === "knnkit") as Manifest;
  return {
    version,
    exports,
    bin,
    dependencies: mergeDependencies(packages.map((manifest) => manifest.dependencies)),
    devDependencies: mergeDependencies(packages.map((manifest) => manifest.devDependencies)),
    peerDependencies: mergeDependencies(packages.map((manifest) => manifest.peerDependencies)),
    peerDependenciesMeta: mergeDependencies(packages.map((manifest) => manifest.peerDependenciesMeta)),
  };
}

/** Returns the `paths` compiler option, which resolves every package and subpath to its sources. */
export function getCompilerPaths(): Record<string, string[]> {
  const entries = listPackages().flatMap(({ name, directory }) => [
    [name, [`./packages/${basename(directory)}/src`]],
    [`${name}/*`, [`./packages/${basename(directory)}/src/*`]],
  ]);
  return Object.fromEntries(entries.sort());
}
