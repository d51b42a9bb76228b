export { computeCosineRows, computeEuclideanRows, computeManhattanRows, packRows } from "./tiles";
