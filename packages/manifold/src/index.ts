export type { MapOptions } from "./graph";
export { type TrustworthinessOptions, trustworthiness } from "./trustworthiness";
export { type TsneOptions, tsne } from "./tsne";
export { type UmapOptions, umap } from "./umap";
