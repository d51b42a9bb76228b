// Regenerates the fields of the root package.json and tsconfig.json that derive from the packages' manifests.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getCompilerPaths, getRootManifestFields, mergeDependencies } from "./root-manifest.ts";
import { ROOT, readManifest } from "./workspace.ts";

function writeJson(fileName: string, value: object): void {
  writeFileSync(join(ROOT, fileName), `${JSON.stringify(value, null, 2)}\n`);
}

const { directory: _directory, ...manifest } = readManifest(ROOT);
const fields = getRootManifestFields();
const devDependencies = mergeDependencies([manifest.devDependencies, fields.devDependencies]);
writeJson("package.json", { ...manifest, ...fields, devDependencies });

const tsconfig = JSON.parse(readFileSync(join(ROOT, "tsconfig.json"), "utf8"));
tsconfig.compilerOptions.paths = getCompilerPaths();
writeJson("tsconfig.json", tsconfig);
