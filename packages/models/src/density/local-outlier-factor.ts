import { checkInteger, checkNumber, checkOptions, type PredictOptions } from "@knnkit/core";
import {
  assertValidField,
  BaseEstimator,
  computeQuantiles,
  groupIdenticalRows,
  type LoadContext,
  MutationGuard,
  type OptionCodecs,
  validateFloat64Array,
} from "@knnkit/core/internal";
import { METRIC_OPTION_CODECS } from "@knnkit/metrics/internal";
import { GroupedIndex } from "../neighbors/grouped-index";
import { checkDistanceMetric, checkSearchOptions, type NeighborSearchOptions } from "../neighbors/index-option";
import { type Rows, selectRows, validateNonEmptyRows, validateQueries } from "../neighbors/rows";
import { type AsyncPredictOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import { deserializePoints, serializePoints } from "../serialization/grouped-index";
import type { SavedOutlierFactors } from "../serialization/schemas";
import { migrateOutlierFactorsV1, type OutlierFactorsV1 } from "../serialization/v1/migrate";
import { readUnsupervisedOptions } from "./fit-arguments";
import { computeQueryFactors, fitLocalDensities, type LocalDensities } from "./reachability";

const DEFAULT_K = 20;
const DEFAULT_THRESHOLD = 1.5;

/** The options of `LocalOutlierFactor`. */
export interface LocalOutlierFactorOptions extends NeighborSearchOptions {
  /** The number of neighbors that a point is compared with. Default: 20, or all other rows if there are fewer. */
  readonly k?: number;
  /** The fraction of the training rows that are outliers, up to 0.5. Default: those with a factor above 1.5. */
  readonly contamination?: number;
}

interface OutlierFactorState extends LocalDensities {
  readonly threshold: number;
}

function getRowFactors({ points: { groups }, factors }: LocalDensities): Float64Array {
  return new Float64Array(groups.rowCount).map((_, row) => factors[groups.getPointId(row)]);
}

function classifyOutliers(factors: Float64Array, threshold: number): boolean[] {
  return Array.from(factors, (factor) => factor > threshold);
}

/** Finds outliers among the training points and among new ones. A factor near 1 is normal; a larger one is not. */
export class LocalOutlierFactor extends BaseEstimator<LocalOutlierFactorOptions, OutlierFactorState> {
  protected static override readonly optionCodecs: OptionCodecs = METRIC_OPTION_CODECS;

  /** The name under which it is saved. */
  static override readonly kind = "LocalOutlierFactor";

  private readonly guard = new MutationGuard();

  constructor(options: LocalOutlierFactorOptions = {}) {
    checkOptions("LocalOutlierFactor", options, ["k", "contamination", "metric", "index"]);
    if (options.k !== undefined) checkInteger("k", options.k, 1);
    if (options.contamination !== undefined) checkNumber("contamination", options.contamination, 0, 0.5);
    checkSearchOptions(options);
    checkDistanceMetric(options.metric);
    super(options);
  }

  /** The factor of each training row, which is not its own neighbor. */
  get factors(): Float64Array {
    return getRowFactors(this.getFittedState());
  }

  /** Whether each training row is an outlier. */
  get outliers(): boolean[] {
    return classifyOutliers(this.factors, this.threshold);
  }

  /** The factor above which a point is an outlier. */
  get threshold(): number {
    return this.getFittedState().threshold;
  }

  /** Fits `points` and computes their factors, replacing any earlier rows. Returns this model. */
  fit(points: Rows, ...extraArguments: unknown[]): this {
    checkOptions("fit", readUnsupervisedOptions(extraArguments), []);
    this.state = this.guard.mutate("fit", () => {
      const rows = validateNonEmptyRows(points, undefined, 2);
      const { k = Math.min(DEFAULT_K, rows.rows - 1), contamination } = this.options;
      checkInteger("k", k, 1, rows.rows - 1, "the other training rows");
      const partition = groupIdenticalRows(rows);
      const index = GroupedIndex.build(rows, this.options, undefined, partition);
      const densities = fitLocalDensities(
        index,
        index.groups.isIdentity ? rows : selectRows(rows, partition.firstRows),
        k,
      );
      const threshold =
        contamination === undefined
          ? DEFAULT_THRESHOLD
          : computeQuantiles(getRowFactors(densities), [1 - contamination])[0];
      return { ...densities, threshold };
    });
    return this;
  }

  /** The factor of each point as a new row, among whose neighbors any equal training row counts. */
  outlierFactors(points: Rows, options: PredictOptions = {}): Float64Array {
    return this.guard.run(() => runSearch(this.createFactorJob(points), options));
  }

  /** Whether each new point is an outlier. */
  predict(points: Rows, options: PredictOptions = {}): boolean[] {
    return classifyOutliers(this.outlierFactors(points, options), this.threshold);
  }

  /** Like `predict`, but does not block this thread. It uses the rows that were fitted at the time of the call. */
  async predictAsync(points: Rows, options: AsyncPredictOptions = {}): Promise<boolean[]> {
    const { threshold } = this;
    return classifyOutliers(await runSearchAsync(this.createFactorJob(points), options, this.guard), threshold);
  }

  protected static override migrateStateV1(state: OutlierFactorsV1): SavedOutlierFactors {
    return migrateOutlierFactorsV1(state);
  }

  protected override serializeState(state: OutlierFactorState): SavedOutlierFactors {
    const { k, epsilon, threshold, kDistances, meanReachabilityDistances, factors } = state;
    return {
      points: serializePoints(state.points),
      k,
      epsilon,
      threshold,
      kDistances,
      meanReachabilityDistances,
      factors,
    };
  }

  protected deserializeState(saved: SavedOutlierFactors, context: LoadContext): OutlierFactorState {
    const { epsilon, threshold, kDistances, meanReachabilityDistances, factors } = saved;
    const points = deserializePoints(saved.points, context);
    const k = checkInteger("k", saved.k, 1, points.groups.rowCount - 1);
    // A caller's metric may return any number, so only types and lengths are validated.
    for (const values of [kDistances, meanReachabilityDistances, factors])
      validateFloat64Array("a list of the points' values", values, points.index.size, () => true);
    assertValidField(typeof epsilon === "number" && typeof threshold === "number", "epsilon or threshold");
    return { points, k, epsilon, threshold, kDistances, meanReachabilityDistances, factors };
  }

  private createFactorJob(points: Rows): SearchJob<Float64Array> {
    const state = this.getFittedState();
    const queries = validateQueries(points, state.points.index, state.points.isSparse);
    return (pacing, onProgress) => computeQueryFactors(state, queries, pacing, onProgress);
  }
}
