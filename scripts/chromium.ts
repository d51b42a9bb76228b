// The browser that the tests and the benchmarks drive.
import { type Browser, chromium } from "playwright-core";
import which from "which";

/** The path of the executable: `KNNKIT_CHROMIUM`, or else the Chromium on PATH. Undefined if there is neither. */
export const CHROMIUM: string | undefined =
  process.env.KNNKIT_CHROMIUM ||
  ["chromium", "google-chrome", "chromium-browser"]
    .map((name) => which.sync(name, { nothrow: true }))
    .find((path) => path !== null);

/** The message for an undefined `CHROMIUM`. */
export const NO_CHROMIUM = "there is no chromium on PATH, and KNNKIT_CHROMIUM is not set";

/** Launches Chromium in headless mode. */
export function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}
