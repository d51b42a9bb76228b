// Keeps the recall of HNSW searches at the request, for the queries that really arrive.
//
// Some queries are also searched exactly. A cumulative sum (CUSUM) of how far their recall is below the target raises the
// number of candidates once it passes a threshold. Every query is checked after a change, and then ever fewer.
import type { Neighbor } from "@knnkit/store/internal";

/** pgvector's default `hnsw.ef_search`. */
const MIN_CANDIDATE_COUNT = 40;
/** Past this, an iterative index scan nears `hnsw.max_scan_tuples`, and an exact scan is the reliable choice. */
const MAX_CANDIDATE_COUNT = 4000;
const GROWTH_FACTOR = 1.5;
/** The cumulative shortfall, in whole queries, at which the candidate count grows. */
const MAX_SHORTFALL = 0.5;
const CONSECUTIVE_CHECK_COUNT = 24;
const MAX_CHECK_INTERVAL = 128;

/** The search budget of one class of queries. */
export class RecallController {
  /** The candidates to take from the index of each shard, or undefined if only exact search reaches the request. */
  candidateCount: number | undefined;
  private readonly targetRecall: number;
  private shortfall = 0;
  private checksSinceChange = 0;
  private queriesUntilCheck = 0;

  /** `maxK` is the largest k of the class. */
  constructor(recall: number, maxK: number) {
    // The margin covers the sampling error of the checks.
    this.targetRecall = (1 + recall) / 2;
    this.setCandidateCount(Math.max(MIN_CANDIDATE_COUNT, maxK));
  }

  /** Counts a query, and returns whether to check it. */
  shouldCheck(): boolean {
    if (this.queriesUntilCheck-- > 0) return false;
    this.queriesUntilCheck = Math.min(this.checksSinceChange - CONSECUTIVE_CHECK_COUNT, MAX_CHECK_INTERVAL);
    return true;
  }

  /** Records the results of one query, of which `approximate` was found with `candidateCount` candidates. */
  recordCheck(candidateCount: number, approximate: readonly Neighbor[], exact: readonly Neighbor[]): void {
    if (candidateCount !== this.candidateCount || exact.length === 0) return;
    const kthDistance = exact[exact.length - 1].distance;
    const recall = approximate.filter(({ distance }) => distance <= kthDistance).length / exact.length;
    this.shortfall = Math.max(0, this.shortfall + this.targetRecall - recall);
    this.checksSinceChange++;
    // A shortfall may be the start of a change in the queries or the data, so the next query is checked too.
    if (this.shortfall > MAX_SHORTFALL / 2) this.queriesUntilCheck = 0;
    if (this.shortfall > MAX_SHORTFALL) this.setCandidateCount(Math.ceil(GROWTH_FACTOR * candidateCount));
  }

  private setCandidateCount(count: number): void {
    this.candidateCount = count <= MAX_CANDIDATE_COUNT ? count : undefined;
    this.shortfall = 0;
    this.checksSinceChange = 0;
  }
}
