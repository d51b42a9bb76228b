// A sequential test of whether real queries reach the recall at the current budget. The features of a query cannot prove
// that, so the first queries are all compared with their exact results, in growing rounds, until the test is decided.
//
// The request minus 0.02 over 500 queries allows a deficit of 10 queries. The test fails at a deficit of 4, and a round is
// no longer than the rounds before it, so the deficit stays within the allowance when it does.
import type { SampleQuery } from "./ground-truth";
import { RecallEstimate } from "./recall-estimate";

/** A validation passes after no fewer queries than `min`, and fails if it has not passed after `max`. */
export const VALIDATION_QUERY_COUNT = { min: 128, max: 512 } as const;
const ROUND_SIZE = { min: 8, max: 128 };
/** It passes once this fraction of the confidence margin, two standard errors, is within `RECALL_TOLERANCE`. */
const MARGIN_FRACTION = 2 / 3;
const RECALL_TOLERANCE = 0.02;
/** It fails once the sum of (requested recall − recall) over its queries exceeds this. */
const MAX_DEFICIT = 4;

/** The queries of one validation, and their recall. */
export class RecallValidation {
  /** The checked queries. If the validation fails, the recalibration uses them. */
  readonly samples: SampleQuery[] = [];
  private readonly estimate: RecallEstimate;

  constructor(k: number) {
    this.estimate = new RecallEstimate(k);
  }

  /** The number of queries to check together next. */
  get roundSize(): number {
    return Math.min(Math.max(this.samples.length, ROUND_SIZE.min), ROUND_SIZE.max);
  }

  /** Adds a query, with the recall of its approximate result. */
  add(sample: SampleQuery, recall: number): void {
    this.samples.push(sample);
    this.estimate.add(recall);
  }

  /** The outcome so far for the `requestedRecall`. */
  getOutcome(requestedRecall: number): "passed" | "failed" | "undecided" {
    const { count, mean, margin } = this.estimate;
    if ((requestedRecall - mean) * count > MAX_DEFICIT) return "failed";
    const isWithinTolerance = mean - MARGIN_FRACTION * margin >= requestedRecall - RECALL_TOLERANCE;
    if (count >= VALIDATION_QUERY_COUNT.min && isWithinTolerance) return "passed";
    return count >= VALIDATION_QUERY_COUNT.max ? "failed" : "undecided";
  }
}
