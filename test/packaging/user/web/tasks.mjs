// Tasks that run in Node, on a page and in a worker. Every result is serializable as JSON.
import * as knnkit from "knnkit";

const { BallTree, BruteForce, Hnsw, Ivf, KdTree, KnnClassifier, KnnRegressor, Lsh, SparseIndex, WorkerPool } = knnkit;
const { createIndex, createRandom, loadIndex, loadModel, minkowski, Pca, pipeline, rowOf, StandardScaler } = knnkit;
const { loadPenguinRecords, TableModel, trainTableModel } = knnkit;

function generatePoints(rows, cols, seed) {
  const random = createRandom(seed);
  return { data: new Float32Array(rows * cols).map(() => random.uniform()), rows, cols };
}

const toArrays = ({ ids, distances }) => [[...ids], [...distances]];
const areResultsEqual = (a, b) => JSON.stringify(toArrays(a)) === JSON.stringify(toArrays(b));

/** Serializes indexes and models to base64. */
export function serializeAll() {
  const points = generatePoints(600, 8, 1);
  const column = Array.from({ length: 600 }, (_, i) => points.data[8 * i]);
  const instances = [
    ...["euclidean", "manhattan", "cosine", "mahalanobis", minkowski(2.5)].flatMap((metric) =>
      [BruteForce, BallTree].map((Index) => new Index(points, { metric }).prepare()),
    ),
    new BallTree(generatePoints(600, 2, 1), { metric: "haversine" }),
    new KdTree(points),
    new SparseIndex(points, { metric: "cosine" }),
    ...[Hnsw, Ivf, Lsh].map((Index) => new Index(points, { fallback: false }).prepare()),
    new KnnClassifier().fit(
      points,
      column.map((x) => (x < 0.5 ? "low" : 1)),
    ),
    pipeline(new StandardScaler(), new Pca({ components: 4 }), new KnnRegressor({ weights: "distance" })).fit(
      points,
      column,
    ),
  ];
  return instances.map((instance) => ({ isIndex: "search" in instance, base64: instance.toBytes().toBase64() }));
}

export function querySavedFiles(files) {
  return files.map(({ isIndex, base64 }) => {
    const bytes = Uint8Array.fromBase64(base64);
    if (!isIndex) return [...loadModel(bytes).predict(generatePoints(40, 8, 2))];
    const index = loadIndex(bytes);
    return toArrays(index.searchBatch(generatePoints(40, index.cols, 2), 5));
  });
}

/** Predicts with the file that `knnkit train --out` wrote, and with a model that is trained here. */
export async function predictPenguins(base64) {
  const records = loadPenguinRecords();
  const trained = await trainTableModel(records, { target: "species", k: 3 });
  return [TableModel.fromBytes(Uint8Array.fromBase64(base64)), trained].map((model) =>
    model.predict([records[0], records[200], records[300]]).map(({ prediction }) => prediction),
  );
}

export function classifyPoints() {
  const model = pipeline(new StandardScaler(), new KnnClassifier({ k: 3 }));
  const points = generatePoints(500, 3, 1);
  const labels = Array.from({ length: 500 }, (_, i) => rowOf(points, i)[0] < 0.5);
  return model.fit(points, labels).predictAsync([
    [0.1, 0.5, 0.5],
    [0.9, 0.5, 0.5],
  ]);
}

/** Counts the indexes, of 1,000 held in memory together, whose search returns the queried point. */
export function countSelfMatches() {
  const sets = Array.from({ length: 1000 }, (_, seed) => generatePoints(200, 4, seed));
  const indexes = sets.map((points, i) => new [KdTree, BallTree, BruteForce][i % 3](points));
  return indexes.filter((index, i) => index.search(rowOf(sets[i], i % 200), 1).ids[0] === i % 200).length;
}

export async function searchOnPool(options) {
  const pool = new WorkerPool({ workers: 2, ...options });
  const matchesSerial = [];
  for (const index of [createIndex(generatePoints(300, 3, 1)), new BruteForce(generatePoints(30_000, 64, 1))]) {
    const queries = generatePoints(100, index.cols, 2);
    matchesSerial.push(areResultsEqual(await pool.searchBatch(index, queries, 5), index.searchBatch(queries, 5)));
  }
  pool.close();
  return { matchesSerial, isolated: crossOriginIsolated };
}

export function searchIndex(name) {
  const points = generatePoints(500, 3, 1);
  const index = name === "createIndex" ? createIndex(points) : new KdTree(points);
  return toArrays(index.searchBatch(generatePoints(20, 3, 2), 5));
}
