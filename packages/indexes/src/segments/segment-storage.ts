import type { Metric } from "@knnkit/metrics";
import { VectorStorage } from "../storage/vector-storage";
import { runBuildStages, type Segment } from "./segment";

/** The vectors of a dense segment, in its storage order. Those of a small segment without a block are copied. */
export function getSegmentStorage(segment: Segment, metric: Metric): VectorStorage {
  const storage = segment.exportCache?.()?.storage;
  return storage ?? runBuildStages(VectorStorage.copyInStages(segment.readRows(0, segment.size).points, metric));
}
