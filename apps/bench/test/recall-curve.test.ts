import { expect, test } from "vitest";
import { drawCurves, interpolateTime } from "../src/recall-curve";

const trials = [
  { setting: 10, recall: 0.8, ms: 10 },
  { setting: 20, recall: 0.9, ms: 40 },
];

test("interpolateTime() interpolates on logarithmic scales, and does not extrapolate", () => {
  // Halving the miss rate takes four times as long, so the time is 10 × (0.2 / miss rate)².
  expect(interpolateTime(trials, 0.85)).toBeCloseTo(10 * (0.2 / 0.15) ** 2);
  expect(interpolateTime([...trials, { setting: 30, recall: 1, ms: 160 }], 0.95)).toBeCloseTo(80);
  expect(interpolateTime(trials, 0.5)).toBe(10);
  expect(interpolateTime(trials, 0.95)).toBeUndefined();
});

test("drawCurves() draws a dot for each trial, and keeps a title as text", () => {
  const svg = drawCurves("<script>.npy", [{ label: "knnkit hnsw", trials }], 100);
  expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg.match(/<circle/g)).toHaveLength(2);
  expect(svg).not.toContain("<script>");
});
