// Builds the repository root as the single package `knnkit`, for `npm install git+…`. That install uses npm, which does
// not read the pnpm workspace, so the root manifest repeats the packages' external dependencies.
import { bundlePackage, generateSources } from "./build-package.ts";
import { listPackages, ROOT, readManifest } from "./workspace.ts";

for (const manifest of listPackages()) generateSources(manifest);
await bundlePackage(readManifest(ROOT), { declarations: true });
