// What the other knnkit packages build on. It is not public API, and may change in any release.
export { DenseTransformer, TASKS } from "./base-transformer";
export { allocateOutput } from "./output";
export { compareRows, sampleLabeledRows } from "./row-order";
export { AffineScaler } from "./scale/affine";
export { computeColumnMoments } from "./scale/column-moments";
export { revealCategories } from "./table/conceal-categories";
export { TermCounts } from "./text/term-counts";
