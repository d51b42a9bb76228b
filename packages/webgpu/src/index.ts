export { createGpuSearcher, type GpuSearcher, type GpuSearcherOptions } from "./gpu-searcher";
