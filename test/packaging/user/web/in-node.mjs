// Prints the expected results for the browser tests.
import { WORKER_SOURCE } from "knnkit";
import { querySavedFiles, searchIndex, serializeAll } from "./tasks.mjs";

const files = serializeAll();
console.log(
  JSON.stringify({ files, answers: querySavedFiles(files), neighbors: searchIndex("KdTree"), worker: WORKER_SOURCE }),
);
