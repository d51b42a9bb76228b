// Usage: node memory.mjs fits|searches. Prints the peak memory, in MB, after each fifth of one synchronous loop.
import { createIndex, createRandom, KnnClassifier, rowOf } from "knnkit";

const random = createRandom(1);
const generatePoints = (rows, cols) => ({
  data: new Float64Array(rows * cols).map(() => random.uniform()),
  rows,
  cols,
});
const [narrow, wide] = [generatePoints(2000, 3), generatePoints(500, 80)];
const labels = Array.from({ length: 2000 }, (_, i) => i % 3);
const indexes = [createIndex(narrow), createIndex(generatePoints(50, 80))];

const loops = {
  fits: [
    2000,
    (i, points) => new KnnClassifier().fit(points, labels.slice(0, points.rows)).predict([rowOf(points, i % 500)]),
  ],
  searches: [1_000_000, (i, points) => indexes[points === wide ? 1 : 0].search(rowOf(points, i % 500), 5)],
};
const [iterationCount, runIteration] = loops[process.argv[2]];
const peakMegabytes = [];
for (let i = 1; i <= iterationCount; i++) {
  runIteration(i, i % 2 ? narrow : wide);
  if (i % (iterationCount / 5) === 0) peakMegabytes.push(process.resourceUsage().maxRSS / 1000);
}
console.log(JSON.stringify(peakMegabytes));
