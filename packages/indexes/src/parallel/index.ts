export type { AsyncOptions, AsyncSearchOptions, AsyncWithinOptions, SearchExecutor } from "../api/search-executor";
export { WORKER_SOURCE } from "../generated/worker";
export { type PoolOptions, WorkerPool } from "./worker-pool";
