// Builds and serves the playground and launches Chromium, for the tests and the timing script.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Browser } from "playwright-core";
import { build, preview } from "vite";
import { launchChromium } from "../../../scripts/chromium.ts";

/** A server of the built playground, and a browser. Disposal stops both. */
export interface PlaygroundSession extends AsyncDisposable {
  readonly url: string;
  readonly browser: Browser;
}

/** Builds the playground into a temporary directory, and serves it on a free loopback port. */
export async function startPlayground(): Promise<PlaygroundSession> {
  const outDir = mkdtempSync(join(tmpdir(), "knnkit-playground-"));
  const config = { root: dirname(import.meta.dirname), logLevel: "error", build: { outDir } } as const;
  await build(config);
  const browser = await launchChromium();
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  return {
    url: server.resolvedUrls?.local[0] as string,
    browser,
    async [Symbol.asyncDispose]() {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
