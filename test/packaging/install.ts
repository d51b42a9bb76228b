// Packs the tarballs into a directory outside the checkout, and installs them there with npm beside a copy of user/.
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { listPackages, ROOT, readManifest } from "../../scripts/workspace";
import { getTarballPath, runNpmInstall, runPnpm } from "./run";

/** Links the checkout's copy of each optional peer dependency and of its types, which is faster than an install. */
function linkOptionalPeers(projectDirectory) {
  const peerNames = Object.keys(readManifest(ROOT).peerDependencies ?? {});
  const typesNames = peerNames
    .map((name) => `@types/${name}`)
    .filter((name) => existsSync(join(ROOT, "node_modules", name)));
  for (const name of [...peerNames, ...typesNames]) {
    const linkPath = join(projectDirectory, "node_modules", name);
    mkdirSync(dirname(linkPath), { recursive: true });
    symlinkSync(realpathSync(join(ROOT, "node_modules", name)), linkPath, "junction");
  }
}

export default async function installTarballs(project) {
  const tempDirectory = mkdtempSync(join(tmpdir(), "knnkit-"));
  const removeTempDirectory = () => rmSync(tempDirectory, { recursive: true, force: true });
  try {
    const userDirectory = join(tempDirectory, "user");
    await runPnpm(
      ROOT,
      "--filter",
      "./packages/*",
      "--config.ignore-scripts=true",
      "pack",
      "--pack-destination",
      join(tempDirectory, "tarballs"),
    );
    cpSync(join(ROOT, "test/packaging/user"), userDirectory, { recursive: true });
    writeFileSync(join(userDirectory, "package.json"), "{}");
    await runNpmInstall(userDirectory, ...listPackages().map((manifest) => getTarballPath(tempDirectory, manifest)));
    linkOptionalPeers(userDirectory);
  } catch (error) {
    removeTempDirectory();
    throw error;
  }
  project.provide("tempDirectory", tempDirectory);
  return removeTempDirectory;
}
