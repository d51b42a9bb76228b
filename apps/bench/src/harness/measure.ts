// The timing procedure, which is the same for every implementation.
import type { Implementation } from "../implementations";
import { readResults } from "./arrays";
import type { SearchResults, TaskParameters } from "./protocol";
import { Session } from "./session";

/** Limits on the duration and the repetitions of a measurement. */
export interface TimingOptions {
  readonly maxRunCount: number;
  /** The time limit for one run's queries; Infinity for none. */
  readonly timeLimitSeconds: number;
  /** The Node binary that runs knnkit. */
  readonly node: string;
}

/** One implementation's minimum times. */
export interface Measurement {
  readonly version: string;
  readonly buildMs: number;
  /** The time for `queryCount` queries. */
  readonly queryMs: number;
  readonly queryCount: number;
  readonly runCount: number;
  /** The growth in peak resident memory over the first run. */
  readonly peakBytes?: number;
}

/** Estimates, from batches of growing size, how many queries finish within `timeLimitMs`. */
async function estimateQueryCount(session: Session, maxQueryCount: number, timeLimitMs: number): Promise<number> {
  await session.waitUntilReady();
  await session.runCommand("build", null);
  await session.runCommand("query", 1);
  for (let batchSize = 1; ; batchSize = Math.min(4 * batchSize, maxQueryCount)) {
    const ms = await session.runCommand("query", batchSize);
    const estimate = Math.floor((timeLimitMs / ms) * batchSize);
    if (estimate >= maxQueryCount || ms > timeLimitMs / 8) return Math.max(1, Math.min(estimate, maxQueryCount));
  }
}

/** Times an implementation on as many queries as finish within its time limit. Every run builds a new index. */
export async function measureImplementation(
  implementation: Implementation,
  parameters: TaskParameters,
  maxQueryCount: number,
  { maxRunCount, timeLimitSeconds, node }: TimingOptions,
): Promise<{ measurement: Measurement; results: SearchResults }> {
  const timeLimitMs = 1000 * timeLimitSeconds * (implementation.timeLimitFactor ?? 1);
  const timeoutSeconds = Math.min(Math.max(60, 8 * timeLimitSeconds), 86_400);
  let queryCount = maxQueryCount;
  if (timeLimitMs < Infinity) {
    // A separate process, so that the estimate affects neither the JIT nor the memory of the timed one.
    await using sizingSession = new Session(implementation, parameters, node, timeoutSeconds);
    queryCount = await estimateQueryCount(sizingSession, maxQueryCount, timeLimitMs);
  }
  await using session = new Session(implementation, parameters, node, timeoutSeconds);
  const version = await session.waitUntilReady();
  let [buildMs, queryMs, runCount] = [Infinity, Infinity, 0];
  let peakBytes: number | undefined;
  session.resetPeakMemory();
  const start = performance.now();
  do {
    buildMs = Math.min(buildMs, await session.runCommand("build", null));
    queryMs = Math.min(queryMs, await session.runCommand("query", queryCount));
    peakBytes ??= session.getPeakMemoryGrowth();
  } while (++runCount < maxRunCount && performance.now() - start < 1.5 * timeLimitMs);
  await session.runCommand("write-results", null);
  const measurement = { version, buildMs, queryMs, queryCount, runCount, peakBytes };
  return { measurement, results: readResults(parameters.directory) };
}
