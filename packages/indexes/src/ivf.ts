export { measureRecall } from "./approximate/calibration/measure-recall";
export { Ivf, type IvfOptions, ivf } from "./approximate/ivf/ivf";
