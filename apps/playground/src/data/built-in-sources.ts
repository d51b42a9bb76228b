import { toRows } from "@knnkit/core";
import {
  type LabeledPoints,
  loadDiabetes,
  loadIris,
  loadPenguins,
  loadWine,
  makeBlobs,
  makeCircles,
  makeMoons,
} from "@knnkit/datasets";
import { createSource, type Source } from "./source";

function convertDataset(
  { points, labels, features, credit }: LabeledPoints<string | number> & { features: string[]; credit?: string },
  targetName: string,
): Source {
  const rows = toRows(points).map((values, row) => [...values, labels[row]]);
  return createSource({ columns: [...features, targetName], rows, lines: [...rows.keys()], delimiter: "," }, credit);
}

function convertSynthetic({ points, labels }: LabeledPoints<number>): Source {
  const names = labels.map((label) => `Class ${"ABCDE"[label]}`);
  return convertDataset({ points, labels: names, features: ["x", "y"] }, "class");
}

/** Loads each built-in data set, by name. The first is the default. */
export const BUILT_IN_SOURCES: ReadonlyMap<string, () => Source> = new Map([
  ["Penguins", () => convertDataset(loadPenguins(), "species")],
  ["Iris", () => convertDataset(loadIris(), "species")],
  ["Wine", () => convertDataset(loadWine(), "cultivar")],
  ["Diabetes", () => convertDataset(loadDiabetes(), "progression")],
  ["Moons", () => convertSynthetic(makeMoons({ rows: 1000, noise: 0.25 }))],
  ["Circles", () => convertSynthetic(makeCircles({ rows: 400, noise: 0.15 }))],
  ["Blobs", () => convertSynthetic(makeBlobs({ rows: 500, centers: 5, spread: 2 }))],
]);
