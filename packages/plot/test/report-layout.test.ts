// Measures the report's text in a browser, since the plots only estimate its width.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, launchChromium } from "../../../scripts/chromium";
import { type ReportData, reportHtml } from "../src";

const MIN_FONT_SIZE = 9.5;
const SUMMARY = {
  target: "target",
  rows: 20_000,
  score: 0.9,
  baseline: 0.1,
  k: 3,
  weights: "uniform",
  metric: "euclidean",
};

function createClassificationData(labels: string[]): ReportData {
  const rates = [0, 0.5, 1];
  return {
    ...SUMMARY,
    task: "classification",
    confusion: { labels, counts: labels.map((_, row) => labels.map((_, column) => (row === column ? 1500 : 12))) },
    classes: labels.map((label) => ({ label, recall: 0.9, rows: 1500 })),
    roc: labels.map((label) => ({ label, falsePositiveRates: rates, truePositiveRates: rates })),
    calibration: { meanProbabilities: rates, observedFrequencies: rates },
    curve: { k: [1, 3, 30], validation: [0.997, 0.998, 0.99] },
  };
}

const prices = [326, 5000, 18_823];
const DATA_BY_NAME: Record<string, ReportData> = {
  "26 classes": createClassificationData([..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"]),
  "long class names": createClassificationData(
    ["billing", "delivery", "returns"].map((topic) => `Customer service request about ${topic}`),
  ),
  "a regression": {
    ...SUMMARY,
    task: "regression",
    predictions: { actual: prices, predicted: prices },
    sample: { points: prices.map((price) => [price, price % 7]), labels: prices },
  },
};

/** Runs in the page. Lists the plot texts that are too small, extend beyond their plot, or overlap another text. */
function listIllegibleTexts(minFontSize: number) {
  return Array.from(document.querySelectorAll("svg")).flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = Array.from(svg.querySelectorAll("text"), (text) => ({ text, box: text.getBoundingClientRect() }));
    const isIllegible = ({ text, box }) =>
      (Number.parseFloat(getComputedStyle(text).fontSize) * frame.width) / svg.viewBox.baseVal.width < minFontSize ||
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      texts.some(
        ({ box: other }) =>
          other !== box &&
          Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
          Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1,
      );
    return texts.filter(isIllegible).map(({ text }) => `${svg.ariaLabel}: ${text.textContent}`);
  });
}

describe.skipIf(!CHROMIUM)("the report in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 120_000);
  afterAll(() => browser?.close());

  test.each(Object.keys(DATA_BY_NAME))("with %s, it is legible and fits a phone and a laptop", async (name) => {
    await using page = await browser.newPage();
    await page.setContent(reportHtml(DATA_BY_NAME[name]));
    expect(await page.locator("svg").count()).toBeGreaterThan(1);
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.evaluate(listIllegibleTexts, MIN_FONT_SIZE)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
});
