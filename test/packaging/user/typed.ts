import {
  KdTree,
  KnnClassifier,
  KnnRegressor,
  loadIndex,
  loadModel,
  type Matrix,
  pipeline,
  StandardScaler,
  WorkerPool,
} from "knnkit";
import { loadFile, saveFile } from "knnkit/node";

export async function exerciseTypes(): Promise<unknown[]> {
  const points = [[0], [1], [5]];
  const model = pipeline(new StandardScaler(), new KnnClassifier({ k: 1 })).fit(points, ["a", "a", "b"]);
  const labels: string[] = await model.predictAsync(points, { pool: new WorkerPool() });
  await saveFile("model.knn", model.toBytes());
  const loadedLabels: string[] = loadModel<typeof model>(await loadFile("model.knn")).predict(points);
  const untyped: unknown = loadModel(model.toBytes()).predict(points);
  const scaled: Matrix = StandardScaler.fromBytes(model.steps[0].toBytes()).transform(points);
  const numbers: Float64Array = new KnnRegressor().partialFit(points, [1, 2, 3]).predict(points);
  const classes: unknown[] = KnnClassifier.fromBytes(model.model.toBytes()).predict(points);
  const ids: Uint32Array = KdTree.fromBytes(new KdTree(points).toBytes()).search([0], 1).ids;
  // @ts-expect-error: the labels are strings
  const mistyped: number[] = model.predict(points);
  // @ts-expect-error: there is no such metric
  new KnnClassifier({ metric: "nearest" });
  return [labels, loadedLabels, untyped, scaled, numbers, classes, ids, mistyped];
}

export async function exerciseIndexTypes(): Promise<unknown[]> {
  const index = new KdTree({ data: new Float16Array([0, 1]), rows: 2, cols: 1 });
  await using pool = new WorkerPool();
  const loaded = loadIndex(index.toBytes());
  const recall: number | undefined = loaded.kind === "Hnsw" ? loaded.recall : undefined;
  const point: Float64Array = index.getPoint(0);
  return [new Blob([index.toBytes()]), await pool.searchBatch(loaded, [[0]], 1, { exclude: [[0]] }), recall, point];
}
