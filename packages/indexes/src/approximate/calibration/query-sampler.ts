// Runs the exact searches that a recall monitor asks for, on seeded random samples of the caller's queries.
import { type Matrix, rowOf, takeRows, toMatrix } from "@knnkit/core";
import type { FlatSegment } from "../../exact/flat/flat-segment";
import type { ResultHandler, SearchParameters } from "../../query/search-parameters";
import type { AnnSearch } from "../ann-search";
import type { BudgetPlan } from "./calibrator";
import { createQuerySamples, sampleIndices } from "./ground-truth";
import { countHits, countMatches } from "./recall-estimate";
import type { RecallMonitor } from "./recall-monitor";

/** A query that is to be compared with its exact result, and the distances that its approximate search found. */
interface PendingCheck {
  readonly query: Float64Array;
  readonly distances: Float64Array;
}

/** Samples the queries of one segment. */
export class QuerySampler {
  private readonly checkQueues = new WeakMap<RecallMonitor, { plan: BudgetPlan; checks: readonly PendingCheck[] }>();

  constructor(
    private readonly scan: FlatSegment,
    private readonly seed: number,
  ) {}

  /** Copies up to `count` of the queries, in random order. */
  sampleRows(queries: Matrix, count: number): Matrix {
    return takeRows(queries, sampleIndices(queries.rows, count, this.seed));
  }

  /** Calibrates `monitor` on up to `count` of the queries. */
  recalibrate(monitor: RecallMonitor, queries: Matrix, count: number): void {
    const conditions = { k: monitor.k, source: undefined, selectivity: 1 };
    monitor.recalibrate(createQuerySamples(this.scan, this.sampleRows(queries, count), conditions));
  }

  /**
   * Gives `monitor` the samples that it needs. If that takes all the queries, their exact results are also written to
   * `handler`. Returns whether they were.
   */
  addSamples(
    monitor: RecallMonitor,
    queries: Matrix,
    parameters: SearchParameters,
    selectivity: number,
    handler?: ResultHandler,
  ): boolean {
    const sampleSize = monitor.getSampleSize(queries.rows);
    const conditions = { k: monitor.k, source: parameters, selectivity };
    if (!handler || queries.rows > sampleSize) {
      monitor.addSamples(createQuerySamples(this.scan, this.sampleRows(queries, sampleSize), conditions));
      return false;
    }
    const samples = createQuerySamples(this.scan, queries, conditions, (queryIndex, collector) => {
      const distances = collector.distances.subarray(0, Math.min(collector.count, parameters.k));
      collector.count = countHits(distances, parameters.radius);
      handler.writeResult(queryIndex, collector);
    });
    monitor.addSamples(samples);
    handler.reportProgress(queries.rows);
    return true;
  }

  /** Shows `monitor` the last run of `search`, which stands for `queryCount` queries, and runs the checks that are due. */
  observeSearch(
    monitor: RecallMonitor,
    queries: Matrix,
    search: AnnSearch,
    queryCount: number,
    parameters: SearchParameters,
    selectivity: number,
  ): void {
    monitor.startValidationIfDue(selectivity);
    monitor.observeSearch(queries, search, queryCount);
    const hasFilter = parameters.filter !== undefined;
    let order: Uint32Array | undefined;
    for (let start = 0; start < queries.rows; ) {
      const checkCount = monitor.takeCheckCount(queries.rows - start, hasFilter);
      if (checkCount === 0) return;
      order ??= sampleIndices(queries.rows, queries.rows, this.seed);
      const checks = Array.from(order.subarray(start, start + checkCount), (query) => ({
        query: Float64Array.from(rowOf(queries, query)),
        distances: search.distances.slice(query * search.k, query * search.k + search.counts[query]),
      }));
      start += checkCount;
      // A filter may change or be invalid after its search has returned, so its queries are checked at once.
      if (hasFilter) this.runChecks(monitor, checks, parameters, selectivity);
      else this.deferChecks(monitor, checks);
    }
  }

  /** Queues queries without a filter, and checks them once they make a round. */
  private deferChecks(monitor: RecallMonitor, checks: readonly PendingCheck[]): void {
    const { plan } = monitor;
    const queue = this.checkQueues.get(monitor);
    // Results of an earlier budget say nothing about the current one.
    const queued = queue?.plan === plan ? [...queue.checks, ...checks] : checks;
    const isComplete = queued.length >= monitor.checkRoundSize;
    this.checkQueues.set(monitor, { plan, checks: isComplete ? [] : queued });
    if (isComplete) this.runChecks(monitor, queued, undefined, 1);
  }

  private runChecks(
    monitor: RecallMonitor,
    checks: readonly PendingCheck[],
    source: SearchParameters | undefined,
    selectivity: number,
  ): void {
    const { k } = monitor;
    const samples = createQuerySamples(this.scan, toMatrix(checks.map(({ query }) => query)), {
      k,
      source,
      selectivity,
    });
    // An incomplete result is replaced by the exact one.
    const recalls = checks.map(({ distances }, i) =>
      distances.length < k ? 1 : countMatches(distances, samples[i].trueDistances) / k,
    );
    monitor.addChecks(samples, recalls);
  }
}
