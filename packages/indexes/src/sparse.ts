export { SparseIndex } from "./exact/sparse/sparse-index";
