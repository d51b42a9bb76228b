// One smoke test for each package: a function of its exports that returns whether the result is the expected one.
const square = [
  [0, 0],
  [4, 0],
  [0, 2],
  [4, 2],
  [2, 1],
];
const labels = ["left", "right", "left", "right", "middle"];

module.exports = {
  "@knnkit/core": ({ toMatrix, readContainer, writeContainer }) =>
    readContainer(writeContainer("points", toMatrix(square)), { points: ({ data }) => data[2] }) === 4,
  "@knnkit/kernels": ({ EUCLIDEAN, FLOAT64, measureModule, withScratch }) =>
    withScratch((heap) => {
      const [at, out] = [heap.allocate(32), heap.allocate(32)];
      heap.f64.set([0, 0, 3, 4], at / 8);
      heap.kernels(measureModule).measure(EUCLIDEAN, FLOAT64, at, 2, at + 16, 0, 1, out);
      return heap.f64[out / 8] === 5;
    }),
  "@knnkit/linalg": ({ covariance }) => covariance(square).data.join() === "4,0,0,1",
  "@knnkit/metrics": ({ euclidean, minkowski }) =>
    euclidean([0, 0], [3, 4]) === 5 && Math.abs(minkowski(3)([0, 0, 0], [3, 4, 5]) - 6) < 1e-12,
  "@knnkit/indexes": async ({ KdTree, loadIndex, WorkerPool }) => {
    const index = loadIndex(new KdTree(square).toBytes());
    return (await new WorkerPool({ workers: 1 }).searchBatch(index, [[4, 1.5]], 2)).ids.join() === "3,1";
  },
  "@knnkit/preprocess": ({ StandardScaler }) =>
    StandardScaler.fromBytes(new StandardScaler().fit([[1], [5]]).toBytes()).transform([[7]]).data[0] === 2,
  "@knnkit/models": ({ KnnClassifier, loadModel }) =>
    loadModel(new KnnClassifier({ k: 1 }).fit(square, labels).toBytes()).predict([[5, 0]])[0] === "right",
  "@knnkit/manifold": ({ trustworthiness, umap }) => {
    const line = Array.from({ length: 60 }, (_, i) => [i, i, 2 * i]);
    return trustworthiness(line, umap(line)) > 0.9;
  },
  "@knnkit/datasets": ({ loadIris }) => loadIris().points.rows === 150,
  // A user without the optional package `webgpu`, or without an adapter, gets the error that says so.
  "@knnkit/webgpu": ({ createGpuSearcher }) =>
    createGpuSearcher().then(
      (gpu) => gpu.close() ?? typeof gpu.adapterInfo.vendor === "string",
      ({ code }) => code === "unsupported",
    ),
  "@knnkit/store": async ({ createCollection, loadCollection }) => {
    const collection = createCollection({ dimensions: 2 });
    await collection.upsert(square.map((vector, i) => ({ id: `p${i}`, vector, metadata: { side: labels[i] } })));
    const [hit] = await loadCollection(collection.toBytes()).search([4, 2], { k: 1, where: { side: "left" } });
    return hit.id === "p2";
  },
  // Its other work needs a server.
  "@knnkit/postgres": ({ connectCollection }) =>
    connectCollection("postgres://", "documents").catch(({ parameter }) => parameter === "pool"),
  "@knnkit/tabular": async ({ TableModel, trainTableModel }) => {
    const records = Array.from({ length: 20 }, (_, i) => ({ x: 1.5 * i, side: i < 10 ? "left" : "right" }));
    const model = await trainTableModel(records, { target: "side" });
    return TableModel.fromBytes(model.toBytes()).predict([{ x: "27" }])[0].prediction === "right";
  },
  "@knnkit/plot": ({ boundaryPlot }) => /^<svg.*middle/s.test(boundaryPlot(square, labels, { k: 1 })),
  knnkit: async ({ KnnClassifier, loadIris, loadModel, pipeline, StandardScaler, WorkerPool }) => {
    const iris = loadIris();
    const bytes = pipeline(new StandardScaler(), new KnnClassifier({ k: 1 }))
      .fit(iris.points, iris.labels)
      .toBytes();
    const predicted = await loadModel(bytes).predictAsync(iris.points, { pool: new WorkerPool({ workers: 1 }) });
    return predicted.join() === iris.labels.join();
  },
};
