import { UMAP } from "umap-js";

/** Returns umap-js. The build replaces this module with one that loads the library on the first call. */
export default function loadUmapJs(): { UMAP: typeof UMAP } {
  return { UMAP };
}
