import { buildSync } from "esbuild";
import { launchChromium } from "../../../../scripts/chromium";
import { getBenchPath } from "../harness/paths";
import type { BenchmarkCase } from "./cases";
import type { Timing } from "./features";

/** Times a case in a new page of Chromium. */
export async function timeInChromium(benchmarkCase: BenchmarkCase): Promise<Timing> {
  const contents = `
    import { generateValues } from "./data";
    import { timeCase } from "./features";
    globalThis.run = (benchmarkCase) => timeCase(benchmarkCase, generateValues(benchmarkCase));`;
  const stdin = { contents, resolveDir: getBenchPath("src/sweep") };
  const [{ text }] = buildSync({ stdin, tsconfigRaw: "{}", bundle: true, write: false, logLevel: "error" }).outputFiles;
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: text });
    return await page.evaluate(`run(${JSON.stringify(benchmarkCase)})`);
  } finally {
    await browser.close();
  }
}
