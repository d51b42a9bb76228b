// Locates the build of the released commit for the scripts that generate fixtures. No test needs it.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

/** The last commit that writes saved format 1. */
export const RELEASED_COMMIT = "88473e8";

/** Returns the directory given as the script's argument, which must be a built checkout of `RELEASED_COMMIT`. */
export function getReleasedDirectory() {
  if (process.argv[2] === undefined) {
    throw new TypeError(
      `expected the path of a built checkout: git worktree add DIRECTORY ${RELEASED_COMMIT}, then npm run build there`,
    );
  }
  const directory = resolve(process.argv[2]);
  const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: directory, encoding: "utf8" }).trim();
  if (commit.startsWith(RELEASED_COMMIT)) return directory;
  throw new RangeError(`${directory} must be a checkout of ${RELEASED_COMMIT}; got ${commit}`);
}
