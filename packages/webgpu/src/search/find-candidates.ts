// The GPU's part of a search. For each shard, passes of growing length scan the int8 codes, and each is followed by a
// selection that lowers the thresholds. The survivors are rescored in float32 and selected again.
import { type Matrix, sliceRows } from "@knnkit/core";
import { type CandidateLists, createRange } from "@knnkit/indexes/internal";
import { OUTPUT_HEADER_LENGTH, TILE_SIZE } from "../constants";
import { type BoundKernel, CommandList } from "../device/command-list";
import type { DeviceContext } from "../device/device-context";
import type { KernelParameters } from "../device/kernels";
import type { StagingBuffers } from "../device/staging";
import type { DeviceSegment, PointCache } from "../points/point-cache";
import { encodeVectors, getVectorSetSizes, getWordCount, type VectorSet } from "../points/vector-set";
import type { RowMasks } from "./row-masks";
import { CANDIDATE_BYTES, getMaxTileCount, getPairWork, planPasses, type ScanPlan } from "./scan-plan";

/** Up to this many queries, reading the codes once for each is faster than computing a whole tile of queries. */
const MAX_SINGLE_QUERY_COUNT = 8;
/** The single-query kernel is limited by memory, and takes as long for a query as the tile kernel for this many. */
const SINGLE_QUERY_COST = 16;
/** The size of `QueryState` in the shaders, in words. */
const STATE_LENGTH = 2;
/** A rank that no list reaches, so that thresholds keep their initial values. */
const NO_RANK = 0xffff_ffff;

/** What the searches of one searcher share. */
export interface DeviceResources {
  readonly context: DeviceContext;
  readonly staging: StagingBuffers;
  readonly points: PointCache;
}

/** Queries that are scanned together. */
export interface ScanRequest {
  readonly segment: DeviceSegment;
  readonly queries: Matrix;
  readonly k: number;
  /** For each query, a distance beyond which no point is needed. */
  readonly maxDistances: Float64Array;
  /** Whether thresholds may fall to the GPU's estimates of the k-th distance. */
  readonly isSpeculative: boolean;
  readonly masks: RowMasks | undefined;
  readonly plan: ScanPlan;
  readonly signal: AbortSignal;
}

/** The rows that the GPU did not discard. */
export interface ScanResult {
  readonly candidates: Required<CandidateLists>;
  /** For each query, a distance in the frame that all discarded points exceed, or `OVERFLOW_THRESHOLD`. */
  readonly thresholds: Float32Array;
  /** Each query's argument for `Frame.computeThreshold`. */
  readonly radiusTerms: Float64Array;
}

interface ScanBuffers {
  readonly queries: VectorSet;
  readonly masks: GPUBuffer;
  readonly states: GPUBuffer;
  readonly candidates: GPUBuffer;
  readonly output: GPUBuffer;
}

async function getScanBuffers(context: DeviceContext, request: ScanRequest, outputBytes: number): Promise<ScanBuffers> {
  const { queries, segment, masks, plan } = request;
  const [vectorBytes, codeBytes, termBytes] = getVectorSetSizes(queries.rows, segment.frame.dimension);
  return {
    queries: [
      await context.getScratchBuffer("query vectors", vectorBytes),
      await context.getScratchBuffer("query codes", codeBytes),
      await context.getScratchBuffer("query terms", termBytes),
    ],
    masks: await context.getScratchBuffer("masks", masks?.words.byteLength ?? 0),
    states: await context.getScratchBuffer("states", 4 * STATE_LENGTH * queries.rows),
    candidates: await context.getScratchBuffer("candidates", CANDIDATE_BYTES * plan.capacity * queries.rows),
    output: await context.getScratchBuffer("output", outputBytes),
  };
}

function recordShardScan(
  { kernels }: DeviceContext,
  commands: CommandList,
  [pointVectors, pointCodes, pointTerms]: VectorSet,
  { queries: [queryVectors, queryCodes, queryTerms], masks, states, candidates }: ScanBuffers,
  parameters: Required<Pick<KernelParameters, "dimension" | "queryCount" | "rowCount" | "capacity">>,
  k: number,
): void {
  const { dimension, queryCount, rowCount, capacity } = parameters;
  const isSingle = queryCount <= MAX_SINGLE_QUERY_COUNT;
  const scan: BoundKernel = {
    kernel: isSingle ? kernels.scanSingle : kernels.scanTile,
    buffers: [pointCodes, pointTerms, queryCodes, queryTerms, masks, states, candidates],
  };
  const select = { kernel: kernels.select, buffers: [states, candidates] };
  const rescore = { kernel: kernels.rescore, buffers: [pointVectors, queryVectors, queryTerms, states, candidates] };
  const width = isSingle ? queryCount : Math.ceil(queryCount / TILE_SIZE);
  const tileWork = width * (isSingle ? SINGLE_QUERY_COST : TILE_SIZE) * TILE_SIZE * getPairWork(dimension);
  let firstTile = 0;
  for (const endTile of planPasses(rowCount, k, capacity)) {
    while (firstTile < endTile) {
      const tileCount = Math.ceil((endTile - firstTile) / Math.ceil((endTile - firstTile) / getMaxTileCount(tileWork)));
      commands.dispatch(scan, { ...parameters, firstTile }, width, tileCount, tileCount * tileWork);
      firstTile += tileCount;
    }
    commands.dispatch(select, parameters, queryCount);
  }
  commands.dispatch(rescore, parameters, queryCount);
  commands.dispatch(select, parameters, queryCount);
}

/** Submits all commands of a scan, and writes `radiusTerms`. It must run exclusively. */
async function submitScan(
  { context, staging, points }: DeviceResources,
  request: ScanRequest,
  radiusTerms: Float64Array,
): Promise<{ bytes: Promise<ArrayBuffer> }> {
  const { segment, queries, k, maxDistances, masks, plan, signal } = request;
  const { frame } = segment;
  const { rows: queryCount } = queries;
  signal.throwIfAborted();
  const outputCapacity = Math.max(plan.outputCapacity * queryCount, plan.capacity);
  const outputBytes = 4 * (1 + OUTPUT_HEADER_LENGTH * queryCount + outputCapacity);
  const buffers = await getScanBuffers(context, request, outputBytes);
  const commands = await CommandList.create(context);
  const withRows = (start: number, count: number, visit: (rows: Matrix) => void): void =>
    visit(sliceRows(queries, start, start + count));
  const source = { frame, positions: createRange(0, queryCount), firstRow: 0, radiusTerms, withRows };
  await encodeVectors(context, staging, commands, source, buffers.queries);

  const states = new Float32Array(STATE_LENGTH * queryCount);
  for (let i = 0; i < queryCount; i++) {
    states[STATE_LENGTH * i + 1] = frame.computeThreshold(maxDistances[i], radiusTerms[i]);
  }
  commands.writeBuffer(buffers.states, states);
  if (masks) commands.writeBuffer(buffers.masks, masks.words);
  const parameters = {
    dimension: frame.dimension,
    wordCount: getWordCount(frame.dimension),
    queryCount,
    k: request.isSpeculative ? k : NO_RANK,
    capacity: plan.capacity,
    outputCapacity,
    hasCommonMask: Number(masks?.stride === 0),
    maskStride: masks?.stride,
  };
  for (const shard of segment.shards) {
    const vectorSet = await points.acquireShard(segment, shard, signal);
    const shardParameters = { ...parameters, firstRow: shard.firstRow, rowCount: shard.rowCount };
    recordShardScan(context, commands, vectorSet, buffers, shardParameters, k);
    // The next allocation may evict this shard, which only submitted commands survive.
    commands.submit();
  }
  const pack = { kernel: context.kernels.pack, buffers: [buffers.states, buffers.candidates, buffers.output] };
  commands.record((encoder) => encoder.clearBuffer(buffers.output, 0, 4));
  commands.dispatch(pack, parameters, queryCount);
  return staging.readBack(commands, buffers.output, outputBytes);
}

/** Scans a segment for a group of queries. */
export async function findCandidates(resources: DeviceResources, request: ScanRequest): Promise<ScanResult> {
  const { rows: queryCount } = request.queries;
  const radiusTerms = new Float64Array(queryCount);
  const submission = await resources.context.runExclusively(() => submitScan(resources, request, radiusTerms));
  const bytes = await submission.bytes;

  // The layout is that of shaders/pack.wgsl.
  const words = new Uint32Array(bytes, 4);
  const floats = new Float32Array(bytes, 4);
  const thresholds = new Float32Array(queryCount);
  const offsets = new Uint32Array(queryCount + 1);
  const rows = new Uint32Array(Math.min(new Uint32Array(bytes)[0], words.length));
  for (let query = 0, count = 0; query < queryCount; query++) {
    const header = OUTPUT_HEADER_LENGTH * query;
    thresholds[query] = floats[header];
    for (let i = words[header + 1], end = i + words[header + 2]; i < end; i++) rows[count++] = words[i];
    offsets[query + 1] = count;
  }
  return { candidates: { rows, offsets }, thresholds, radiusTerms };
}
