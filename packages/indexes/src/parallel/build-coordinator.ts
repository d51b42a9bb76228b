// A worker's side of a build. A worker serves one build, and is then terminated.
import type { Matrix } from "@knnkit/core";
import { type Block, enableSharedWrites } from "@knnkit/kernels";
import { deserializeMetric, serializeMetric } from "@knnkit/metrics/internal";
import { getIndexAccess } from "../api/index-access";
import { buildIndexInStages, type IndexConstructor } from "../build/staged-build";
import { setTaskScheduler } from "../segments/build-tasks";
import { runBuildStages, type Segment, type SegmentCache } from "../segments/segment";
import { INDEX_CLASSES } from "../serialization/index-classes";
import { viewElements } from "../storage/element-types";
import { allocateRowBlock, offerRowBlock } from "../storage/row-blocks";
import type { BuildRequest, BuiltIndex, RunBuildRequest, StartBuildRequest } from "./build-messages";
import { createTaskScheduler, serveTasks } from "./task-scheduler";
import { createProgressPoster, postResponse } from "./worker-port";

let points: Matrix | undefined;
const blocks: Block[] = [];

function startBuild({ typeName, rows, cols, usesRowBlock, taskPorts }: StartBuildRequest): void {
  if (taskPorts.length > 0) {
    enableSharedWrites();
    setTaskScheduler(createTaskScheduler(taskPorts));
  }
  const TypedArray = globalThis[typeName as "Float64Array"];
  const rowBlock = usesRowBlock ? allocateRowBlock(new TypedArray(0), rows * cols) : undefined;
  if (rowBlock) offerRowBlock(rowBlock);
  points = { data: rowBlock?.data ?? new TypedArray(rows * cols), rows, cols };
}

function runBuild({ kind, options, metric: savedMetric, preparedK }: RunBuildRequest): BuiltIndex {
  const IndexClass: IndexConstructor<unknown> = INDEX_CLASSES[kind as keyof typeof INDEX_CLASSES];
  const metric = savedMetric === "mahalanobis" ? savedMetric : deserializeMetric(savedMetric, undefined);
  const stages = buildIndexInStages(IndexClass, points, { ...options, metric }, preparedK);
  points = undefined;
  const access = getIndexAccess(runBuildStages(stages, createProgressPoster()));
  const segments = access.segments.list.map(({ segment, firstId }) => {
    const { storage, ...cache } = (segment as Required<Segment<unknown>>).exportCache() as SegmentCache;
    blocks.push(storage.block);
    const buildState = segment.exportBuildState?.();
    return { ...cache, firstId, storage: storage.getDescriptor(), blockSize: storage.block.size, buildState };
  });
  return { metric: serializeMetric(access.metric), segments };
}

/** Handles one message of a build. */
export function handleBuildRequest(request: BuildRequest): void {
  if (request.type === "serve-tasks") serveTasks(request.port);
  else if (request.type === "run-build") postResponse({ type: "reply", value: runBuild(request) });
  else if (request.type === "start-build") {
    startBuild(request);
    postResponse({ type: "reply" });
  } else {
    const { offset, bytes } = request;
    if (request.type === "write-points") viewElements((points as Matrix).data, "Uint8Array").set(bytes, offset);
    else bytes.set(blocks[request.segmentIndex].viewBytes().subarray(offset, offset + bytes.length));
    postResponse({ type: "reply", value: { offset, bytes } }, [bytes.buffer]);
  }
}
