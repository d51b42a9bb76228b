// Builds the package in the working directory. `--skip-generate` leaves `src` unchanged, as watch mode requires.
import { parseArgs } from "node:util";
import { bundlePackage, generateSources } from "./build-package.ts";
import { readManifest } from "./workspace.ts";

const { values } = parseArgs({ options: { "skip-generate": { type: "boolean" } } });
const manifest = readManifest(process.cwd());
if (!values["skip-generate"]) generateSources(manifest);
await bundlePackage(manifest, { declarations: true });
