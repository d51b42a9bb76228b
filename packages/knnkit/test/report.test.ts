import { expect, test } from "vitest";
import { formatCsv, readText, runJsonCommand } from "./run-command";

function trainWithReport(flags, createTarget) {
  const rows = Array.from({ length: 60 }, (_, row) => [(row * 37) % 61, (row * 11) % 17]);
  const table = formatCsv([["a", "b", "y"], ...rows.map(([a, b]) => [a, b, createTarget(a, b)])]);
  const summary = runJsonCommand(`train -t y --report report.html ${flags}`, table);
  return { summary, report: readText("report.html") };
}

test("the report of a --balanced run shows the summary's score, and names the tuning score", () => {
  const { summary, report } = trainWithReport("--balanced --weights uniform", (a) => (a < 15 ? "rare" : "common"));
  expect(report).toContain(`<dt>Accuracy</dt><dd>${(100 * summary.score).toFixed(1)}%`);
  expect(report).toContain("1 − balanced accuracy");
});

test("the report of a regression with -k has the mean absolute error and no tuning chart", () => {
  const { summary, report } = trainWithReport("-k 3", (a, b) => 1.5 * a + b);
  expect(report).toContain(`<dt>R²</dt><dd>${summary.score.toFixed(3)}`);
  expect(report).toContain("<dt>Mean absolute error</dt>");
  expect(report).not.toContain("Tuning of k");
});
