export { addMoments } from "./moments";
export { normalizeRows } from "./norms";
export { rescaleRows, widenRanges } from "./rows";
