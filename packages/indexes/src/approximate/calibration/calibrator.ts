// Finds the lowest search budget at which a sample of queries reaches the requested recall. Only counts decide, never a
// clock, so the same sample always gives the same budget.
import { createMatrix } from "@knnkit/core";
import { estimateSmallBatchFactor, MAX_PROJECTION_SPEEDUP } from "../../cost-model";
import type { FlatSegment } from "../../exact/flat/flat-segment";
import { AnnSearch } from "../ann-search";
import type { AnnSettings, AnnStructure } from "../ann-structure";
import type { RowHashTable } from "../row-hash-table";
import type { SampleQuery } from "./ground-truth";
import { createDistribution, FEATURE_COUNT, FeatureExtractor, type QueryDistribution } from "./query-distribution";
import { countMatches, RecallEstimate } from "./recall-estimate";

/** How to search for one k. */
export interface BudgetPlan {
  /** The structure's search budget. Infinity means an exact search. */
  readonly budget: number;
  /** The cost of a query, relative to its cost in a large batch of the scan. */
  readonly relativeCost: number;
  /** The estimated nanoseconds of one query of a large batch, without a filter. */
  readonly cost: number;
}

/** The plan of an exact search. */
export const EXACT_PLAN: BudgetPlan = { budget: Infinity, relativeCost: 1, cost: Infinity };

/** A plan, and the queries that it holds for. */
export interface Calibration {
  /** The cheapest plan that reaches the recall. */
  readonly plan: BudgetPlan;
  /** The distribution of the sample. */
  readonly distribution: QueryDistribution;
  /** The fraction of the sample that equals a stored point which is not held out. */
  readonly storedFraction: number;
}

/** The lower confidence bound of the recall must reach the request less this. */
const RECALL_TOLERANCE = 0.01;
/** A budget that is clearly too low is abandoned after this many queries, or a power of two times as many. */
const FIRST_ROUND_SIZE = 64;
/** The bisection ends at this ratio of budgets. It ends earlier where each step costs more than a scan of the sample. */
const BUDGET_PRECISION = { normal: 1.05, expensive: 1.3 };

/** The outcome of searching for a sample at one budget. */
class Evaluation {
  readonly recall: RecallEstimate;
  readonly features: Float64Array;
  featureCount = 0;
  /** The number of queries whose nearest neighbor was found. */
  nearestHitCount = 0;
  storedCount = 0;
  /** The estimated nanoseconds of all queries, each scaled to a search without a filter. */
  totalCost = 0;

  constructor(k: number, sampleCount: number) {
    this.recall = new RecallEstimate(k);
    this.features = new Float64Array(FEATURE_COUNT * sampleCount);
  }

  get meanCost(): number {
    return this.totalCost / this.recall.count;
  }

  /** Searches for fewer neighbors reuse the budget, so the nearest neighbor must reach the recall too. */
  reaches(recall: number): boolean {
    const { mean, margin, count } = this.recall;
    const minRecall = recall - RECALL_TOLERANCE;
    return mean === 1 || (mean >= recall && mean - margin >= minRecall && this.nearestHitCount >= minRecall * count);
  }
}

/** Calibrates the structure of one segment. */
export class Calibrator {
  /** Computes the features of the segment's queries. */
  readonly featureExtractor: FeatureExtractor;
  private readonly search: AnnSearch;

  constructor(
    /** The exact search of the same points. */
    readonly scan: FlatSegment,
    private readonly structure: AnnStructure,
    rowTable: RowHashTable,
    /** The settings of the index. */
    readonly settings: AnnSettings,
  ) {
    this.featureExtractor = new FeatureExtractor(scan.storage);
    this.search = new AnnSearch(scan.storage, structure, rowTable);
  }

  /** The cost of a scan of one query in a batch of `queryCount`, in the unit of `BudgetPlan.relativeCost`. */
  getScanCost(queryCount: number): number {
    return this.structure.batchSize > 1 ? 1 : estimateSmallBatchFactor(queryCount);
  }

  /**
   * Finds the cheapest plan, with a budget of at least `minBudget`, at which `samples` reach the recall. It is exact if no
   * budget does, if there are no samples or, with the fallback, if a scan is cheaper even for a single query.
   */
  calibrate(samples: readonly SampleQuery[], k: number, minBudget = 1): Calibration {
    const { scan, structure } = this;
    const { recall, fallback } = this.settings;
    const fullScanCost = scan.estimateQueryCost(k, false);
    const maxCost = fallback ? fullScanCost * this.getScanCost(1) : Infinity;
    let budget = Math.min(Math.max(structure.getMinBudget(k), minBudget), structure.maxBudget);
    let failedBudget = budget;
    let best = this.evaluate(samples, k, budget);
    while (!best.reaches(recall) && budget < structure.maxBudget && best.meanCost <= maxCost) {
      failedBudget = budget;
      budget = Math.min(2 * budget, structure.maxBudget);
      best = this.evaluate(samples, k, budget);
    }
    const precision = best.meanCost > 2 * fullScanCost ? BUDGET_PRECISION.expensive : BUDGET_PRECISION.normal;
    while (best.reaches(recall) && budget > Math.max(failedBudget + 1, failedBudget * precision)) {
      const middleBudget = (failedBudget + budget) >>> 1;
      const evaluation = this.evaluate(samples, k, middleBudget);
      if (evaluation.reaches(recall)) [budget, best] = [middleBudget, evaluation];
      else failedBudget = middleBudget;
    }
    // Planning the scan's projections takes time, so they are considered only where they could win.
    const mayProject = fallback && best.meanCost * MAX_PROJECTION_SPEEDUP > fullScanCost;
    const relativeCost = best.meanCost / (mayProject ? scan.estimateQueryCost(k, true) : fullScanCost);
    const isExact = !best.reaches(recall) || (fallback && relativeCost > this.getScanCost(1));
    this.search.shrink();
    return {
      plan: isExact ? EXACT_PLAN : { budget, relativeCost, cost: best.meanCost },
      distribution: createDistribution(best.features.subarray(0, FEATURE_COUNT * best.featureCount)),
      storedFraction: best.storedCount / best.recall.count,
    };
  }

  private evaluate(samples: readonly SampleQuery[], k: number, budget: number): Evaluation {
    const evaluation = new Evaluation(k, samples.length);
    const { recall } = evaluation;
    for (let roundEnd = FIRST_ROUND_SIZE; recall.count < samples.length; roundEnd *= 2) {
      const round = samples.slice(recall.count, roundEnd);
      // A group searches for as many extra neighbors as any member holds out, so its members hold out similar numbers.
      const groups =
        this.structure.batchSize > 1
          ? Map.groupBy(
              round,
              ({ selectivity, excludedRows }) => `${selectivity} ${Math.clz32(excludedRows.length >> 2)}`,
            ).values()
          : round.map((sample) => [sample]);
      for (const group of groups) this.evaluateGroup(group, k, budget, evaluation);
      if (recall.mean + recall.margin < this.settings.recall) break;
    }
    return evaluation;
  }

  /** Searches for samples of equal selectivity in one batch. Their filters are gone, so all candidates are kept. */
  private evaluateGroup(group: readonly SampleQuery[], k: number, budget: number, evaluation: Evaluation): void {
    const { search } = this;
    const [{ selectivity, query: firstQuery }] = group;
    const queries = createMatrix(group.length, firstQuery.length);
    for (const [i, { query }] of group.entries()) queries.data.set(query, i * queries.cols);
    search.configure(k, budget, selectivity);
    const { neighborCount } = search;
    const isBatched = this.structure.batchSize > 1;
    if (isBatched) search.neighborCount += Math.max(...group.map(({ excludedRows }) => excludedRows.length));
    else search.excludedRows = group[0].excludedRows;
    search.k = search.neighborCount;
    search.run(queries);
    evaluation.totalCost += search.cost * selectivity;

    for (const [i, { trueDistances, excludedRows }] of group.entries()) {
      const start = i * search.k;
      const distances = search.distances
        .subarray(start, start + search.counts[i])
        .filter((_, rank) => !excludedRows.includes(search.ids[start + rank]))
        .subarray(0, neighborCount);
      // A search in which fewer than k candidates pass the filter is repeated exactly.
      const isRepeated =
        selectivity < 1 && (trueDistances.length < k || distances[distances.length - 1] < trueDistances[k - 1]);
      evaluation.recall.add(isRepeated ? 1 : countMatches(distances, trueDistances) / k);
      evaluation.nearestHitCount += Number(isRepeated || distances.includes(trueDistances[0]));
      const equalCount = excludedRows.length > 0 ? 0 : search.equalCounts[i];
      evaluation.storedCount += Math.sign(equalCount);
      const neighborDistances = selectivity < 1 ? trueDistances : distances;
      if (isRepeated || equalCount >= k || neighborDistances.length < k) continue;
      this.featureExtractor.writeFeatures(
        queries,
        i,
        neighborDistances[equalCount],
        neighborDistances[k - 1],
        evaluation.features,
        FEATURE_COUNT * evaluation.featureCount++,
      );
    }
  }
}
