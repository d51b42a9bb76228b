import type { Job } from "./job";

/** The loader of each job, by name. The imports must be dynamic: see harness/redirect-imports.ts. */
export const JOB_LOADERS: Record<string, () => Promise<Job>> = {
  search: async () => (await import("./search")).runSearchJob,
  approximate: async () => (await import("./approximate")).runApproximateJob,
  classify: async () => (await import("./classify")).runClassifyJob,
  table: async () => (await import("./classify")).runTableJob,
  predict: async () => (await import("./modeling")).runPredictJob,
  select: async () => (await import("./modeling")).runSelectJob,
  loo: async () => (await import("./modeling")).runLeaveOneOutJob,
  learn: async () => (await import("./learn")).runLearnJob,
  scalers: async () => (await import("./steps")).runScalersJob,
  pca: async () => (await import("./steps")).runPcaJob,
  maps: async () => (await import("./steps")).runMapsJob,
  text: async () => (await import("./steps")).runTextJob,
  saving: async () => (await import("./lifetime")).runSavingJob,
  updates: async () => (await import("./lifetime")).runUpdatesJob,
  spatial: async () => (await import("./spatial")).runSpatialJob,
  builds: async () => (await import("./builds")).runBuildsJob,
  workers: async () => (await import("./builds")).runWorkersJob,
  filters: async () => (await import("./filters")).runFiltersJob,
  collection: async () => (await import("./collection")).runCollectionJob,
  churn: async () => (await import("./collection")).runChurnJob,
  train: async () => (await import("./command")).runTrainJob,
  stream: async () => (await import("./command")).runStreamJob,
  start: async () => (await import("./start")).runStartJob,
  sweep: async () => (await import("./sweep")).runSweepJob,
};
