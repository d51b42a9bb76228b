// Without a GPU the tests run on SwiftShader, the conforming software device that comes with Chromium.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHROMIUM } from "../../../scripts/chromium.ts";

const DRIVER_FILE = "vk_swiftshader_icd.json";
// Debian's `chromium` is a script, whose libraries are elsewhere.
const directory = [CHROMIUM && dirname(realpathSync(CHROMIUM)), "/usr/lib/chromium"].find(
  (path) => path && process.platform === "linux" && existsSync(join(path, DRIVER_FILE)),
);

/** The environment in which Dawn finds SwiftShader. It is empty if there is none, and Dawn then uses any real GPU. */
export const SWIFTSHADER_ENV: Record<string, string> = directory
  ? { LD_LIBRARY_PATH: directory, VK_DRIVER_FILES: join(directory, DRIVER_FILE) }
  : {};
