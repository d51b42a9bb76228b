// Paths of the benchmark's files, of the peers, and of the checkout whose build is timed.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The command that installs the peers and the data. */
export const INSTALL_COMMAND = "npm run bench -- install";

/** Resolves a path in the peer directory: `KNNKIT_PEERS`, or ~/.cache/knnkit/peers. */
export function getPeerPath(...segments: string[]): string {
  return resolve(process.env.KNNKIT_PEERS || join(homedir(), ".cache", "knnkit", "peers"), ...segments);
}

/** Resolves a path in apps/bench. At run time this module is in apps/bench/dist. */
export function getBenchPath(...segments: string[]): string {
  return resolve(import.meta.dirname, "..", ...segments);
}

/** Resolves a path in the checkout whose build is timed: `KNNKIT_CHECKOUT`, or this one. */
export function getCheckoutPath(...segments: string[]): string {
  return resolve(process.env.KNNKIT_CHECKOUT || getBenchPath("../.."), ...segments);
}

/** Resolves a path in the peer directory, and throws if `install` has not created it. */
export function getInstalledPath(file: string): string {
  const path = getPeerPath(file);
  if (!existsSync(path)) throw new Error(`${path} is not installed; run: ${INSTALL_COMMAND}`);
  return path;
}

/** Loads a package from the peers' npm directory. */
export const requirePeer: NodeJS.Require = createRequire(getPeerPath("npm", "index.js"));

/** Reads the version of the package in `packageDirectory`. */
export function readPackageVersion(packageDirectory: string): string {
  return JSON.parse(readFileSync(join(packageDirectory, "package.json"), "utf8")).version;
}
