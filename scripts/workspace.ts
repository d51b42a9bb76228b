// Reads the manifests of the workspace's packages.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The fields of a package.json that the scripts read. */
export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly packageManager?: string;
  /** Maps each subpath to `./dist/NAME.js`. */
  readonly exports?: Record<string, string>;
  readonly bin?: Record<string, string>;
  readonly scripts: Record<string, string>;
  readonly dependencies?: Record<string, string>;
  readonly devDependencies?: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
  readonly peerDependenciesMeta?: Record<string, { optional: boolean }>;
  /** The absolute path of the directory that contains the manifest. Not a field of the file. */
  readonly directory: string;
}

/** One subpath of a package's `exports`. */
export interface EntryPoint {
  /** The import specifier, such as `@knnkit/core/node`. */
  readonly specifier: string;
  /** The absolute path of its source file. */
  readonly sourcePath: string;
  /** Whether it is an `/internal` subpath, which only other knnkit packages may import. */
  readonly isInternal: boolean;
}

/** The root directory of the repository. */
export const ROOT: string = dirname(import.meta.dirname);

/** Reads the package.json in `directory`. */
export function readManifest(directory: string): Manifest {
  return { ...JSON.parse(readFileSync(join(directory, "package.json"), "utf8")), directory };
}

/** Lists the published packages in topological order: each follows its dependencies. */
export function listPackages(): Manifest[] {
  const manifests = globSync("packages/*/package.json", { cwd: ROOT })
    .sort()
    .map((path) => readManifest(join(ROOT, dirname(path))));
  const listWithDependencies = (manifest: Manifest): Manifest[] => [
    ...manifests.filter(({ name }) => manifest.dependencies?.[name]).flatMap(listWithDependencies),
    manifest,
  ];
  return [...new Set(manifests.flatMap(listWithDependencies))];
}

/** Returns NAME for the output path `./dist/NAME.js`. */
export function getEntryName(outputPath: string): string {
  const name = /^\.\/dist\/(.+)\.js$/.exec(outputPath)?.[1];
  if (!name) throw new Error(`an exports or bin value must be "./dist/NAME.js"; got ${JSON.stringify(outputPath)}`);
  return name;
}

/** Resolves the output path `./dist/NAME.js` to `src/NAME.ts` or else `src/NAME/index.ts` in `directory`. */
export function resolveSourcePath(directory: string, outputPath: string): string {
  const stem = join(directory, "src", getEntryName(outputPath));
  return existsSync(`${stem}.ts`) ? `${stem}.ts` : join(stem, "index.ts");
}

/** Lists the subpaths that a package exports. */
export function listEntryPoints({ name, exports = {}, directory }: Manifest): EntryPoint[] {
  return Object.entries(exports).map(([subpath, outputPath]) => ({
    specifier: name + subpath.slice(1),
    sourcePath: resolveSourcePath(directory, outputPath),
    isInternal: subpath.split("/").includes("internal"),
  }));
}
