// Bundles every package in one process, without declarations and from the existing `src/generated`.
import { bundlePackage } from "./build-package.ts";
import { listPackages } from "./workspace.ts";

for (const manifest of listPackages()) await bundlePackage(manifest, { declarations: false });
