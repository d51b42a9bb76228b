// The build steps that every package shares. Entry points come from the manifest's `exports` and `bin`.
import { execSync } from "node:child_process";
import { join } from "node:path";
import { build, type Rolldown } from "tsdown";
import { getEntryName, type Manifest, ROOT, resolveSourcePath } from "./workspace.ts";

/** The packages that embed code from stdlib: the metrics, and the indexes in their worker script. */
const STDLIB_PACKAGES = ["@knnkit/metrics", "@knnkit/indexes"];

const LAZY_PREFIX = "./load-";

/** Lets the declarations compile under a `lib` option that lacks `Symbol.asyncDispose` or `Float16Array`. */
const LIB_REFERENCES = '/// <reference lib="esnext.disposable" />\n/// <reference lib="esnext.float16" />';

/**
 * Replaces each module `src/lazy/NAME.ts`, whose default export returns the library NAME, with a CommonJS file that
 * requires the library when it is called. Node then loads it on first use, synchronously, and bundlers still find it.
 */
const LAZY_LIBRARY_PLUGIN: Rolldown.Plugin = {
  name: "lazy-library",
  resolveId(source, importer) {
    const libraryName = /^\..*\/lazy\/([\w-]+)$/.exec(source)?.[1];
    if (!libraryName || importer?.endsWith(".d.ts")) return null;
    return { id: `${LAZY_PREFIX}${libraryName}.cjs`, external: "absolute" };
  },
  generateBundle(_, bundle) {
    const imports = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.imports : []));
    for (const path of new Set(imports.filter((id) => id.startsWith(LAZY_PREFIX)))) {
      const source = `module.exports = () => require("${path.slice(LAZY_PREFIX.length, -".cjs".length)}");\n`;
      this.emitFile({ type: "asset", fileName: path.slice("./".length), source });
    }
  },
};

/** Escapes every character outside ASCII. One such character makes Node convert and scan a whole file as UTF-16. */
const ASCII_PLUGIN: Rolldown.Plugin = {
  name: "ascii",
  generateBundle(_, bundle) {
    const escapeCharacter = (character: string): string =>
      `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(bundle)) {
      if (file.type === "chunk" && file.fileName.endsWith(".js"))
        file.code = file.code.replace(/[\u0080-\uffff]/g, escapeCharacter);
    }
  },
};

/**
 * Node's time to import grows with the number of files, so all that a main entry point imports is one chunk. What is often
 * imported alone is apart, because a bundler drops an unused file whole but keeps any statement that it cannot prove pure.
 */
const CHUNK_GROUPS = [
  { name: "subpath", test: /[\\/]src[\\/](kdtree|iris|classifier)\.ts$/, priority: 2 },
  { name: "exact", test: /[\\/]src[\\/](exact|sparse|create-index)\.ts$/, priority: 1 },
  { name: "main", test: /[\\/]src[\\/]index\.ts$/ },
];

/** The packages whose many entry points would otherwise split them into many chunks. */
const MANY_ENTRY_PACKAGES = ["@knnkit/datasets", "@knnkit/indexes", "@knnkit/models"];

/** Runs the package's `generate` script, if it has one. Such a script writes `src/generated`. */
export function generateSources({ scripts, directory }: Manifest): void {
  if (scripts.generate) execSync(scripts.generate, { cwd: directory, stdio: ["ignore", 2, 2] });
}

/**
 * Bundles a package into its `dist` directory, as ES modules. The root manifest yields the `knnkit` package with all
 * other packages inlined.
 */
export async function bundlePackage(manifest: Manifest, options: { declarations: boolean }): Promise<void> {
  const { name, directory, exports, bin } = manifest;
  const isRoot = directory === ROOT;
  const sourcePackage = isRoot ? join(ROOT, "packages/knnkit") : directory;
  const outputPaths = Object.values({ ...exports, ...bin });
  await build({
    config: false,
    cwd: directory,
    entry: Object.fromEntries(outputPaths.map((path) => [getEntryName(path), resolveSourcePath(sourcePackage, path)])),
    tsconfig: join(ROOT, isRoot ? "tsconfig.json" : "tsconfig.base.json"),
    // Safari cannot parse `using`, which this target lowers.
    target: "es2024",
    platform: "neutral",
    deps: { neverBundle: [/^node:/] },
    // Drops unused imports of dependencies, which would pull those dependencies' types into the declarations.
    treeshake: { moduleSideEffects: "no-external" },
    // The sources obey `isolatedDeclarations`, so Oxc emits declarations without a type checker.
    dts: options.declarations && exports !== undefined && { generator: "oxc" },
    banner: { dts: LIB_REFERENCES },
    copy: isRoot || STDLIB_PACKAGES.includes(name) ? [join(ROOT, "licenses/NOTICE-stdlib.txt")] : [],
    plugins: [LAZY_LIBRARY_PLUGIN, ASCII_PLUGIN],
    // Node scans every byte on import. Inlining would copy the worker script to each use.
    inputOptions: { optimization: { inlineConst: false } },
    outputOptions: {
      comments: { jsdoc: false, annotation: true, legal: true },
      codeSplitting: { groups: MANY_ENTRY_PACKAGES.includes(name) ? CHUNK_GROUPS : [] },
    },
    logLevel: "warn",
    report: false,
  });
}
