// The browsers that the library is tested in. Playwright drives only its own patched Firefox, so Puppeteer drives the
// installed one. The tests use the methods that both have.
import puppeteer from "puppeteer-core";
import which from "which";
import { CHROMIUM, launchChromium, NO_CHROMIUM } from "../../scripts/chromium";

const FIREFOX =
  process.env.KNNKIT_FIREFOX ||
  ["firefox-esr", "firefox"].map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
const NO_FIREFOX = "there is no firefox on PATH, and KNNKIT_FIREFOX is not set";

const launchFirefox = () => puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, timeout: 120_000 });

/** Lists the browsers. A missing one is an error in CI, and a warning elsewhere. */
export function listBrowsers() {
  return [
    { name: "Chromium", path: CHROMIUM, missingReason: NO_CHROMIUM, launchBrowser: launchChromium },
    { name: "Firefox", path: FIREFOX, missingReason: NO_FIREFOX, launchBrowser: launchFirefox },
  ].map(({ name, path, missingReason, launchBrowser }) => {
    if (!path && process.env.CI) throw new Error(`CI is set, so the tests in ${name} must run, but ${missingReason}`);
    if (!path) console.warn(`Skipped the tests in ${name}: ${missingReason}.`);
    return { name, isInstalled: Boolean(path), launchBrowser };
  });
}
