// The calibrated values of k of one segment.
import { checkInteger } from "@knnkit/core";
import { CALIBRATION_COST_IN_QUERIES } from "../../cost-model";
import type { BudgetPlan, Calibrator } from "./calibrator";
import { computeGroundTruth, coversK, createStoredSamples, type GroundTruth } from "./ground-truth";
import { type MonitorState, RecallMonitor, restorePlan } from "./recall-monitor";

/** A plan for searches of `k` neighbors. It serves every lower k too, by truncating the results. */
export interface PlanSource {
  /** The number of neighbors. */
  readonly k: number;
  /** How to search now. */
  readonly plan: BudgetPlan;
}

/** A table as plain data: monitors for a file, or their current plans for a worker, which calibrates nothing. */
export type CalibrationState =
  { readonly monitors: readonly MonitorState[] } | { readonly plans: readonly PlanSource[] };

/** Maps k to its recall monitor. */
export class CalibrationTable {
  /** In ascending order of k. */
  private entries: PlanSource[] = [];
  /** For each k that a higher one serves, the estimated cost of that so far, in queries. */
  private readonly borrowingCosts = new Map<number, number>();
  private isReadOnly = false;
  private sharedPlans: BudgetPlan[] = [];
  private changeCount = 0;

  constructor(
    private readonly calibrator: Calibrator,
    /** The sample of stored points, if it has been searched. */
    public groundTruth?: GroundTruth,
  ) {}

  /** Increments whenever a plan differs from what it was at the last read. */
  get revision(): number {
    const { entries, sharedPlans } = this;
    if (entries.length !== sharedPlans.length || entries.some(({ plan }, i) => plan !== sharedPlans[i])) {
      this.sharedPlans = entries.map(({ plan }) => plan);
      this.changeCount++;
    }
    return this.changeCount;
  }

  /** The calibrated values of k, ascending. */
  listKs(): number[] {
    return this.entries.map(({ k }) => k);
  }

  /** Returns the entry of the lowest calibrated k that is at least `k`. */
  find(k: number): PlanSource | undefined {
    for (const entry of this.entries) if (entry.k >= k) return entry;
    return undefined;
  }

  /** Calibrates `k`, unless a higher k can serve `queryCount` more queries for less than that would cost. */
  prepare(k: number, queryCount: number): void {
    const entry = this.find(k);
    if (entry?.k === k || this.isReadOnly) return;
    if (entry) {
      const cost = (this.borrowingCosts.get(k) ?? 0) + queryCount * (entry.k / k - 1);
      this.borrowingCosts.set(k, cost);
      if (cost < CALIBRATION_COST_IN_QUERIES) return;
    }
    const { scan, settings } = this.calibrator;
    if (!this.groundTruth || !coversK(this.groundTruth, k))
      this.groundTruth = computeGroundTruth(scan, k, settings.seed);
    const monitor = RecallMonitor.create(this.calibrator, k, createStoredSamples(scan.storage, this.groundTruth, k));
    this.setEntries([...this.entries, monitor]);
  }

  /** Drops every calibration. */
  clear(): void {
    this.entries = [];
    this.borrowingCosts.clear();
    this.changeCount++;
  }

  /** The state for a saved file. */
  exportState(): CalibrationState {
    return { monitors: this.entries.flatMap((entry) => (entry instanceof RecallMonitor ? entry.exportState() : [])) };
  }

  /** The state for worker threads. */
  exportPlans(): CalibrationState {
    return { plans: this.entries.map(({ k, plan }) => ({ k, plan })) };
  }

  /** Validates and adopts a saved state. */
  restore(state: CalibrationState, maxBudget: number, maxK: number): void {
    this.isReadOnly = "plans" in state;
    this.setEntries(
      "plans" in state
        ? state.plans.map(({ k, plan }) => ({ k, plan: restorePlan(plan, maxBudget) }))
        : state.monitors.map((monitor) => RecallMonitor.restore(this.calibrator, monitor, maxBudget)),
    );
    for (const { k } of this.entries) checkInteger("a calibrated k", k, 1, maxK);
  }

  private setEntries(entries: PlanSource[]): void {
    this.entries = entries.sort((a, b) => a.k - b.k);
  }
}
