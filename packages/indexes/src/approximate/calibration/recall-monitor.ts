// Keeps the requested recall for the queries that really arrive, for one segment and one k.
//
// A profile is a distribution of queries with the budget that it needs. The first comes from stored points. When recent
// queries stop matching the current profile, the monitor switches to a known profile that they match, or else collects
// exact results for a sample of them and calibrates a new one. A replaced profile keeps its claim on the budget for a
// while, so alternating distributions lose no recall at each switch.
//
// What the features do not show is found by comparison with exact results: of all the first queries, without a filter and
// with one (a validation), and then of spot checks, which are limited to a fixed fraction of the search cost. Every
// decision depends on counts and the seed alone.
import { checkBoolean, checkInteger, checkNumber, type Matrix } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import { estimateSmallBatchFactor } from "../../cost-model";
import type { AnnSearch } from "../ann-search";
import { type BudgetPlan, type Calibrator, EXACT_PLAN } from "./calibrator";
import { FeatureWindow } from "./feature-window";
import type { SampleQuery } from "./ground-truth";
import { type QueryDistribution, restoreDistribution } from "./query-distribution";
import { RecallEstimate } from "./recall-estimate";
import { RecallValidation } from "./recall-validation";

const MAX_PROFILE_COUNT = 8;
/** A replaced profile stays in force for this many queries for each that it served, up to `max`. */
const RETENTION = { perQuery: 8, max: 4096 };
/** With fewer queries, a histogram is too coarse to detect a change. */
const MIN_PROFILE_QUERY_COUNT = 64;
/** A token bucket limits the recalibrations that do not raise the budget, which queries sorted by topic would cause. */
const RECALIBRATION_LIMIT = { burst: 6, queriesPerToken: 4096 };
/** The fraction of the search cost that is spent on spot checks. */
const SPOT_CHECK_COST_FRACTION = 0.015;
/** Where that limit postpones a recalibration, each mismatched query adds this many scanned queries to the spot checks. */
const MISMATCH_SPOT_CHECK_CREDIT = 1 / 8;
/** The spot checks that are searched together, and share the scan's memory traffic. */
const SPOT_CHECK_ROUND_SIZE = 8;
/** A filter that passes more of the points, such as that of a few removed ones, needs no validation of its own. */
const MAX_VALIDATED_SELECTIVITY = 0.9;
/** Spot checks are forgotten after this many, so that old ones cannot hide a new loss. */
const MAX_SPOT_CHECK_COUNT = 512;
/** Queries that are scanned yield no features. They are sampled again at doubling intervals between these. */
const REVIEW_INTERVAL = { min: 4096, max: 262_144 };
/** If more sampled points have copies, the stored points may overstate the budget: queries may be near copies too. */
const MAX_COPY_FRACTION = 0.1;

interface Profile {
  plan: BudgetPlan;
  readonly distribution: QueryDistribution;
  /** The number of queries that matched it. */
  servedCount: number;
  /** The query count until which it is in force, once it is no longer the current profile. */
  expiryTime: number;
}

/** A monitor as plain data. It holds no query. */
export interface MonitorState {
  /** The number of neighbors. */
  readonly k: number;
  /** The budget that the stored points need. No profile has a lower one, unless `hasCopies` is set. */
  readonly storedBudget: number;
  /** Whether many stored points have copies or near copies. */
  readonly hasCopies: boolean;
  /** The profiles, most recently used first. Their expiry times count from the next query. */
  readonly profiles: readonly Profile[];
}

/** Validates a saved plan. */
export function restorePlan({ budget, relativeCost, cost }: BudgetPlan, maxBudget: number): BudgetPlan {
  if (budget === Infinity) return EXACT_PLAN;
  return {
    budget: checkInteger("a calibrated budget", budget, 1, maxBudget),
    relativeCost: checkNumber("a calibrated cost", relativeCost, 0),
    cost: checkNumber("a calibrated cost", cost, 0),
  };
}

/** Chooses the search budget for one segment and one k. */
export class RecallMonitor {
  /** The number of neighbors. */
  readonly k: number;
  /** How to search now. It is exact while a sample is being collected. */
  plan: BudgetPlan = EXACT_PLAN;
  private readonly storedBudget: number;
  private readonly hasCopies: boolean;
  private readonly profiles: Profile[];
  private readonly window: FeatureWindow;
  /** The number of queries so far. */
  private time = 0;
  private pendingSamples: SampleQuery[] | undefined = undefined;
  private recalibrationTokens: number = RECALIBRATION_LIMIT.burst;
  private spotChecks: RecallEstimate;
  /** The cost that spot checks may still take, in scanned queries. */
  private spotCheckCredit = 0;
  private validation: RecallValidation | undefined;
  /** Whether a validation has started for queries without a filter (index 0), and with one (index 1). */
  private readonly hasValidation = [false, false];
  /** Whether the budget rests on stored points with copies alone. They are few distinct queries, so real ones are sampled. */
  private isProvisional: boolean;
  private scannedCount = 0;
  private reviewInterval: number = REVIEW_INTERVAL.min;

  private constructor(
    private readonly calibrator: Calibrator,
    state: MonitorState,
  ) {
    this.k = state.k;
    this.storedBudget = state.storedBudget;
    this.hasCopies = state.hasCopies;
    this.profiles = [...state.profiles];
    this.isProvisional = state.hasCopies && state.profiles.length === 1;
    this.window = new FeatureWindow(calibrator.featureExtractor);
    this.spotChecks = new RecallEstimate(state.k);
    this.updatePlan();
  }

  /** Calibrates on stored points. */
  static create(calibrator: Calibrator, k: number, storedSamples: readonly SampleQuery[]): RecallMonitor {
    const { plan, distribution } = calibrator.calibrate(storedSamples, k);
    const copiedCount = storedSamples.filter(({ excludedRows }) => excludedRows.length > 1).length;
    return new RecallMonitor(calibrator, {
      k,
      storedBudget: plan.budget,
      hasCopies: copiedCount >= MAX_COPY_FRACTION * storedSamples.length,
      profiles: [{ plan, distribution, servedCount: 0, expiryTime: 0 }],
    });
  }

  /** Validates a saved monitor. */
  static restore(calibrator: Calibrator, state: MonitorState, maxBudget: number): RecallMonitor {
    const { length } = state.profiles;
    assertValidField(length >= 1 && length <= MAX_PROFILE_COUNT, "the number of calibration profiles");
    return new RecallMonitor(calibrator, {
      k: checkInteger("a calibrated k", state.k, 1),
      storedBudget: restorePlan({ budget: state.storedBudget, relativeCost: 0, cost: 0 }, maxBudget).budget,
      hasCopies: checkBoolean("hasCopies", state.hasCopies),
      profiles: state.profiles.map(({ plan, distribution, servedCount, expiryTime }) => ({
        plan: restorePlan(plan, maxBudget),
        distribution: restoreDistribution(distribution),
        servedCount: checkInteger("a profile's query count", servedCount, 0),
        expiryTime: checkInteger("a profile's expiry time", expiryTime, 0),
      })),
    });
  }

  /** Whether the monitor is waiting for `addSamples`. */
  get needsSamples(): boolean {
    return this.pendingSamples !== undefined;
  }

  /** Whether every query is compared with its exact result. */
  get isValidating(): boolean {
    return this.validation !== undefined;
  }

  /** The number of queries to compare with their exact results at a time. */
  get checkRoundSize(): number {
    return this.validation?.roundSize ?? SPOT_CHECK_ROUND_SIZE;
  }

  /** Starts a validation if these are the first queries with a filter of this `selectivity`, or the first without. */
  startValidationIfDue(selectivity: number): void {
    const index = Number(selectivity <= MAX_VALIDATED_SELECTIVITY);
    if (this.hasValidation[index] || this.validation) return;
    this.hasValidation[index] = true;
    this.validation = new RecallValidation(this.k);
  }

  /** The number of samples to take from a batch of `queryCount`. More allow a lower budget, so a large batch gives more. */
  getSampleSize(queryCount: number): number {
    // The recall of a query varies most where it has few neighbors.
    const minSize = this.k < 5 ? 256 : 128;
    const size = Math.min(Math.max(minSize, queryCount >> 2), 2 * minSize);
    return size - (this.pendingSamples?.length ?? 0);
  }

  /** Adds exact results of real queries, and recalibrates once there are enough. */
  addSamples(samples: readonly SampleQuery[]): void {
    const { pendingSamples } = this;
    if (!pendingSamples) return;
    pendingSamples.push(...samples);
    if (this.getSampleSize(0) <= 0) this.recalibrate(pendingSamples);
  }

  /** Makes the distribution of `samples` the current profile. */
  recalibrate(samples: readonly SampleQuery[]): void {
    const { calibrator, k, storedBudget, profiles } = this;
    let calibration = calibrator.calibrate(samples, k, this.hasCopies ? 1 : storedBudget);
    const isProfile = calibration.distribution.queryCount >= MIN_PROFILE_QUERY_COUNT;
    // Stored points are easy queries whose features resemble those of unseen ones, so they must not lower the budget.
    if (calibration.storedFraction > MAX_COPY_FRACTION && calibration.plan.budget < storedBudget) {
      calibration = calibrator.calibrate(samples, k, storedBudget);
    }
    const { plan, distribution } = calibration;
    const isRaised = plan.budget > profiles[0].plan.budget;
    if (plan.budget > this.findRetainedPlan().budget) this.recalibrationTokens++;
    this.pendingSamples = undefined;
    this.isProvisional = false;
    this.validation = undefined;
    if (isProfile) this.switchProfile({ plan, distribution, servedCount: 0, expiryTime: 0 });
    else if (isRaised) profiles[0].plan = plan;
    this.window.clear();
    this.spotChecks = new RecallEstimate(k);
    this.updatePlan();
  }

  /** Tests the last run of `search`, which stands for `queryCount` queries. `plan` and `needsSamples` may change. */
  observeSearch(queries: Matrix, search: AnnSearch, queryCount: number): void {
    const { window, profiles } = this;
    this.advanceTime(queryCount);
    this.spotCheckCredit += SPOT_CHECK_COST_FRACTION * queryCount * this.plan.relativeCost;
    window.append(queries, search);
    const runLength = window.findMismatch(profiles[0].distribution);
    if (runLength === 0) profiles[0].servedCount += queryCount;
    else this.handleMismatch(runLength);
    if (this.isProvisional && !window.isEmpty) this.pendingSamples ??= [];
    this.updatePlan();
  }

  /** Records `queryCount` queries that are scanned because of the budget. `plan` and `needsSamples` may change. */
  observeScan(queryCount: number): void {
    this.advanceTime(queryCount);
    const canDecrease = this.hasCopies || this.plan.budget > this.storedBudget;
    if (canDecrease) this.scannedCount += queryCount;
    if (this.scannedCount >= this.reviewInterval) {
      this.scannedCount = 0;
      this.reviewInterval = Math.min(2 * this.reviewInterval, REVIEW_INTERVAL.max);
      this.pendingSamples ??= [];
    }
    this.updatePlan();
  }

  /** Returns how many of `queryCount` queries to check in the next round, and charges their cost. */
  takeCheckCount(queryCount: number, hasFilter: boolean): number {
    const count = this.pendingSamples ? 0 : Math.min(queryCount, this.checkRoundSize);
    if (this.validation) return count;
    // A query without a filter waits until its round is complete.
    const cost = count * estimateSmallBatchFactor(hasFilter ? count : SPOT_CHECK_ROUND_SIZE);
    if (cost > this.spotCheckCredit) return 0;
    this.spotCheckCredit -= cost;
    return count;
  }

  /** Adds checked queries with the `recalls` of their approximate results. `plan` and `needsSamples` may change. */
  addChecks(samples: readonly SampleQuery[], recalls: readonly number[]): void {
    const { validation } = this;
    const { recall } = this.calibrator.settings;
    if (validation) {
      for (const [i, sample] of samples.entries()) validation.add(sample, recalls[i]);
      const outcome = validation.getOutcome(recall);
      if (outcome !== "undecided") this.validation = undefined;
      if (outcome === "failed") {
        this.pendingSamples ??= [];
        this.addSamples(validation.samples);
      }
    } else {
      if (this.spotChecks.count >= MAX_SPOT_CHECK_COUNT) this.spotChecks = new RecallEstimate(this.k);
      const { spotChecks } = this;
      for (const queryRecall of recalls) spotChecks.add(queryRecall);
      if (spotChecks.mean + spotChecks.margin < recall) this.pendingSamples ??= [];
    }
    this.updatePlan();
  }

  /** The calibration as plain data. */
  exportState(): MonitorState {
    const { k, storedBudget, hasCopies, time } = this;
    const profiles = this.profiles.map((profile) => ({
      ...profile,
      expiryTime: Math.max(profile.expiryTime - time, 0),
    }));
    return { k, storedBudget, hasCopies, profiles };
  }

  private advanceTime(queryCount: number): void {
    const { burst, queriesPerToken } = RECALIBRATION_LIMIT;
    this.time += queryCount;
    this.recalibrationTokens = Math.min(this.recalibrationTokens + queryCount / queriesPerToken, burst);
  }

  /** Reacts to the last `runLength` queries, which do not match the current profile. */
  private handleMismatch(runLength: number): void {
    const { window } = this;
    const knownProfile = this.profiles.find(
      ({ distribution }) =>
        distribution.queryCount >= MIN_PROFILE_QUERY_COUNT && window.matches(distribution, runLength),
    );
    if (knownProfile) {
      this.switchProfile(knownProfile);
      knownProfile.servedCount += runLength;
      window.clear();
    } else if (this.recalibrationTokens >= 1) {
      this.recalibrationTokens--;
      this.pendingSamples ??= [];
    } else {
      this.spotCheckCredit += MISMATCH_SPOT_CHECK_CREDIT * runLength;
      window.clear();
    }
  }

  private switchProfile(profile: Profile): void {
    const { profiles } = this;
    profiles[0].expiryTime = this.time + Math.min(RETENTION.perQuery * profiles[0].servedCount, RETENTION.max);
    const index = profiles.indexOf(profile);
    profiles.splice(index >= 0 ? index : MAX_PROFILE_COUNT - 1, 1);
    profiles.unshift(profile);
  }

  /** The plan with the highest budget among the profiles that are in force. */
  private findRetainedPlan(): BudgetPlan {
    let { plan } = this.profiles[0];
    for (const profile of this.profiles) {
      if (profile.expiryTime > this.time && profile.plan.budget > plan.budget) plan = profile.plan;
    }
    return plan;
  }

  private updatePlan(): void {
    this.plan = this.pendingSamples ? EXACT_PLAN : this.findRetainedPlan();
  }
}
