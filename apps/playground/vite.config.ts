import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the page be served from any directory of a site.
  base: "./",
  // Resolves the packages to their sources, as the tests do, so that a change needs no rebuild.
  resolve: { tsconfigPaths: true },
  build: { chunkSizeWarningLimit: 1000 },
});
