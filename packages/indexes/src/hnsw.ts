export { measureRecall } from "./approximate/calibration/measure-recall";
export { Hnsw, type HnswOptions, hnsw } from "./approximate/hnsw/hnsw";
