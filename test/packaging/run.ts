// Runs commands in the environment of a user, outside the checkout.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, readManifest } from "../../scripts/workspace";

/** Omits the variables through which npm, pnpm and vitest describe this checkout to their child processes. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH|NODE_ENV|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/.test(name),
  ),
);

/** Runs a command and returns its trimmed stdout. On failure, the error message includes stdout. */
export async function runCommand(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

export const runNode = (cwd, ...args) => runCommand(cwd, process.execPath, ...args);
export const runTool = (cwd, name, ...args) => runCommand(cwd, join(ROOT, "node_modules/.bin", name), ...args);
export const runPnpm = (cwd, ...args) =>
  runCommand(cwd, "npx", "--yes", "--prefer-offline", readManifest(ROOT).packageManager, ...args);
export const runNpmInstall = (cwd, ...specs) =>
  runCommand(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specs);

/** Returns a package name in the form that prefixes its tarball's file name. */
export const getSlug = (name) => name.replace("@", "").replace("/", "-");
export const getTarballPath = (tempDirectory, { name, version }) =>
  join(tempDirectory, "tarballs", `${getSlug(name)}-${version}.tgz`);
