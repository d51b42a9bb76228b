// The workloads that have a class for each point.
import { checkChoice, createRandom, type Matrix, takeRows } from "@knnkit/core";
import { type LabeledPoints, loadDigits, loadIris, readCsv, tableToMatrix, textColumn } from "@knnkit/datasets";
import { loadCities, loadFashion, readInstalledFile } from "./workloads";

/** `trainCount` is the number of training rows; the others are the test set. Default: four fifths. */
const LABELED_LOADERS: Record<string, () => Promise<LabeledPoints<unknown> & { trainCount?: number }>> = {
  iris: async () => loadIris(),
  digits: async () => loadDigits(),
  async letter() {
    const table = readCsv(readInstalledFile("letter.csv"));
    return { points: tableToMatrix(table), labels: textColumn(table, 0) };
  },
  cities: async () => ({ ...loadCities(), trainCount: 120_000 }),
  fashion: async () => (await loadFashion()).train,
};

/** Loads all rows of a workload in shuffled order, with labels encoded as integers. */
export async function loadLabeled(name: string): Promise<{ points: Matrix; labels: Uint32Array; trainCount: number }> {
  const loadDataset = LABELED_LOADERS[checkChoice("the workload of this job", name, Object.keys(LABELED_LOADERS))];
  const { points, labels, trainCount = Math.round(0.8 * points.rows) } = await loadDataset();
  const codes = new Map(Array.from(new Set(labels), (label, code) => [label, code]));
  const order = createRandom().permutation(points.rows);
  return { points: takeRows(points, order), labels: order.map((row) => codes.get(labels[row]) as number), trainCount };
}
