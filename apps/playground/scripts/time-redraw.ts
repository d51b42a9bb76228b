// Times the playground's redraw in Chromium: fitting 1,000 points, predicting 300 × 300 cells and drawing the layers.
import { startPlayground } from "./serve.ts";

const ROUND_COUNT = 11;
const CASES = [
  { k: 1, metric: "euclidean", index: "kdtree" },
  { k: 5, metric: "euclidean", index: "kdtree" },
  { k: 15, metric: "euclidean", index: "kdtree" },
  { k: 50, metric: "euclidean", index: "kdtree" },
  { k: 5, metric: "manhattan", index: "kdtree" },
  { k: 5, metric: "euclidean", index: "balltree" },
  { k: 5, metric: "euclidean", index: "brute" },
];

await using session = await startPlayground();
const page = await session.browser.newPage();
await page.goto(`${session.url}?dataset=Moons`);
const results = [];
for (const { k, metric, index } of CASES) {
  await page.selectOption("#metric", metric);
  await page.selectOption("#index", index);
  const durations: number[] = [];
  for (let round = 0; round < ROUND_COUNT; round++) {
    await page.evaluate("performance.clearMeasures()");
    await page.fill("#k", String(k));
    const duration = await page.waitForFunction('performance.getEntriesByName("redraw").at(-1)?.duration');
    durations.push(Math.round((await duration.jsonValue()) as number));
  }
  durations.sort((a, b) => a - b);
  results.push({ k, metric, index, "median ms": durations[ROUND_COUNT >> 1], "max ms": durations[ROUND_COUNT - 1] });
}
console.table(results);
