import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { type ReportData, reportHtml } from "../src";
import { getAxisTitles, getLegendLabels, queryAll, queryTexts } from "./svg-queries";

const MARKUP_TEXT = `<b>&amp;"x'`;
const MINIMAL_DATA: ReportData = {
  task: "classification",
  target: "kind",
  rows: 1234,
  score: 0.9876,
  baseline: 0.5,
  k: 3,
  weights: "uniform",
  metric: "euclidean",
};
const renderReport = (data: Partial<ReportData>) => parseHTML(reportHtml({ ...MINIMAL_DATA, ...data })).document;

test("reportHtml() shows the scores, and omits sections without data", () => {
  const document = renderReport({ spread: 0.012, logLoss: 0.12345, auc: 0.9 });
  expect(queryTexts(document, "dd")).toEqual([
    "98.8%± 1.2% on held-out rows",
    "50.0%always predicting the majority class",
    "0.123lower is better",
    "0.9000.5 is random, 1 is perfect",
    "k = 3uniform weights, euclidean",
    "1,234in the final model",
  ]);
  expect(document.querySelector("section, svg, ul")).toBeNull();
});

test("reportHtml() escapes user-supplied text in the page and in its plots", () => {
  const label = MARKUP_TEXT;
  const document = renderReport({
    ...Object.fromEntries(
      ["target", "source", "weights", "modelDescription", "validationDescription"].map((name) => [name, label]),
    ),
    warnings: [label],
    columns: [{ name: label, treatment: label }],
    classes: [{ label, recall: 1, rows: 2 }],
    confusion: { labels: [label, "b"], counts: [2, 1].map((count) => [count, 1]) },
    roc: [{ label, falsePositiveRates: [0, 1], truePositiveRates: [0, 1] }],
    calibration: { label, meanProbabilities: [0.5], observedFrequencies: [0.5] },
    sample: { points: [0, 1, 4, 5].map((x) => [x, x % 3]), labels: [label, label, "b", "b"] },
  });
  expect(document.querySelector("b:not(.fraction b), script, [src], [href]")).toBeNull();
  expect(queryTexts(document, "h1")).toEqual([`Predicting ${label}`]);
  expect(queryTexts(document, "li, tbody th")).toEqual([label, label, label]);
  expect(queryTexts(document, "svg text").filter((text) => text === label)).toHaveLength(5);
});

test("a regression report has its error, an unsigned zero baseline, named axes, a color legend and row counts", () => {
  const actual = Array.from({ length: 50_000 }, (_, row) => row);
  const document = renderReport({
    task: "regression",
    target: "price",
    baseline: -0.0001,
    meanAbsoluteError: 291.234,
    curve: { k: [1, 3], validation: [0.9, 0.98] },
    predictions: { actual, predicted: actual },
    sample: { points: [[1], [2], [4]], labels: [0, 2, 4] },
  });
  expect(queryAll(document, "dd").map((tile) => tile.firstChild.textContent)).toEqual([
    "0.988",
    "0.000",
    "291.2",
    "k = 3",
    "1,234",
  ]);
  const svgs = queryAll(document, "svg");
  expect(svgs.map((svg) => getAxisTitles(svg)[1])).toEqual(["predicted value", "1 − R²", "PCA component 2"]);
  expect(queryAll(svgs[0], "circle")).toHaveLength(2000);
  expect(getLegendLabels(svgs[2])).toEqual(["price:", "0", "1", "2", "3", "4"]);
  expect(queryTexts(document, ".description")).toEqual([
    expect.stringContaining("2,000 of the 50,000 held-out rows"),
    expect.stringContaining("tuning score"),
    expect.stringContaining("3 of the 1,234 training rows"),
  ]);
});

test("the tuning chart names the curve's score, and is omitted for a fixed k", () => {
  const curve = { k: [1, 3], validation: [0.7, 0.8], scoreName: "balanced accuracy" };
  expect(getAxisTitles(renderReport({ curve }))[1]).toBe("1 − balanced accuracy");
  expect(renderReport({ curve: { k: [3], validation: [0.8] } }).querySelector("section")).toBeNull();
});

test("above 40 classes, reportHtml() lists the held-out rows of each class without a confusion matrix", () => {
  const labels = Array.from({ length: 41 }, (_, index) => index);
  const document = renderReport({
    confusion: { labels, counts: labels.map(() => labels) },
    classes: labels.map((label) => ({ label, recall: 1, rows: 1 })),
  });
  expect(queryTexts(document, "thead th")).toEqual(["Class", "Held-out rows", "Recall"]);
  expect(queryTexts(document, "tbody th")).toHaveLength(41);
  expect(document.querySelector("svg")).toBeNull();
});

test.each([
  ["score", { score: NaN }],
  ["target", { target: 1 }],
  ["logLoss", { logLoss: "0.1" }],
  ["validation", { curve: { k: [1, 2], validation: [1] } }],
])("reportHtml() rejects an invalid %s", (parameter, data) => {
  expect(() => renderReport(data)).toThrow(expect.objectContaining({ parameter, code: expect.any(String) }));
});
