export { measureRecall } from "./approximate/calibration/measure-recall";
export { Lsh, type LshOptions, lsh } from "./approximate/lsh/lsh";
