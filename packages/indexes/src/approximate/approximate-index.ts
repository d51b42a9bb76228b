import {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  type OnProgress,
  type Points,
  toMatrix,
} from "@knnkit/core";
import { createRangeError, DEFAULT_SEED } from "@knnkit/core/internal";
import { requireKernels } from "@knnkit/kernels";
import { getMetricDefinition, resolveMetric } from "@knnkit/metrics/internal";
import { DenseIndex } from "../api/base-index";
import type { IndexFactory, IndexOptions, NeighborIndex } from "../api/neighbor-index";
import type { NeighborBatch } from "../api/results";
import { createDenseBuilder } from "../segments/dense-builder";
import { AnnSegment } from "./ann-segment";
import { createAnnSegmentFactory } from "./ann-segment-factory";
import type { AnnAlgorithm, AnnSettings } from "./ann-structure";

/** The options of every approximate index. */
export interface ApproximateOptions extends IndexOptions {
  /** The fraction of the true neighbors to find, on average over the queries that arrive, in 0.01..1. Default: 0.95. */
  readonly recall?: number;
  /** Seeds every random choice. The same points, options and sequence of calls give the same results. Default: 0. */
  readonly seed?: number;
  /** Whether to search exactly wherever that is faster. Default: true. */
  readonly fallback?: boolean;
  /** Called with `{ done, total }`, in points, during each build. */
  readonly onProgress?: OnProgress;
}

/** The names of `ApproximateOptions`. */
export const APPROXIMATE_OPTION_NAMES = ["metric", "storage", "recall", "seed", "fallback", "onProgress"] as const;

function checkRecall(recall: unknown): number {
  return checkNumber("recall", recall, 0.01, 1);
}

/** Base class of the approximate indexes. They take a recall, and find the search budget that reaches it. */
export abstract class ApproximateIndex extends DenseIndex {
  /** The options that are saved. The segments read their settings from the same object. */
  private readonly settings: AnnSettings;

  protected constructor(points: Points, options: ApproximateOptions, algorithm: AnnAlgorithm) {
    const { className, metricNames } = algorithm;
    const settings = {
      ...algorithm.options,
      storage: options.storage,
      recall: checkRecall(options.recall ?? 0.95),
      seed: checkInteger("seed", options.seed ?? DEFAULT_SEED, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
      fallback: checkBoolean("fallback", options.fallback ?? true),
    };
    const onProgress = checkFunction("onProgress", options.onProgress);
    const matrix = toMatrix(points);
    const metric = resolveMetric(options.metric, matrix);
    const metricName = getMetricDefinition(metric)?.spec.name;
    if (!metricName || !metricNames.includes(metricName)) {
      const actual = metricName ? `the metric ${metricName}` : "a caller's metric";
      const message = `${className} cannot search by ${actual}; it supports ${metricNames.join(", ")}. Use BruteForce`;
      throw createRangeError("unsupported-metric", message, { parameter: "metric" });
    }
    requireKernels(className);
    const factory = createAnnSegmentFactory(metric, algorithm, settings, onProgress);
    super(className, settings, metric, createDenseBuilder(metric, factory), matrix);
    this.settings = settings;
  }

  /** The requested recall. Setting it rebuilds nothing: the next search or `prepare` calibrates again. */
  get recall(): number {
    return this.settings.recall;
  }

  set recall(recall: number) {
    if (checkRecall(recall) === this.settings.recall) return;
    this.segments.assertMutable("recall");
    this.settings.recall = recall;
    for (const { segment } of this.segments.list) if (segment instanceof AnnSegment) segment.clearCalibration();
  }

  /**
   * The current search budget (such as `ef` or `probes`) of the largest segment for `k` neighbors, or undefined if a batch
   * is searched exactly. It calibrates `k` if that has not been done.
   */
  effortFor(k: number): number | undefined {
    checkInteger("k", k, 1);
    const segment = this.segments.list[0]?.segment;
    return segment instanceof AnnSegment ? segment.getSearchBudget(k) : undefined;
  }

  /** The true `k` nearest points to each query, by an exact search of the same points. */
  searchExactly(points: Points, k: number): NeighborBatch {
    return this.searchBatchExactly(points, k);
  }
}

/** Validates the options of the factory function `name`, and returns the factory. The model supplies the metric. */
export function createAnnIndexFactory<Options extends ApproximateOptions>(
  name: string,
  IndexClass: new (points: Points, options: Options) => NeighborIndex,
  options: Omit<Options, "metric">,
  optionNames: readonly (keyof Options & string)[],
): IndexFactory {
  checkOptions(
    name,
    options as Options,
    optionNames.filter((optionName) => optionName !== "metric"),
  );
  return (points, { metric }) => new IndexClass(points, { ...options, metric } as Options);
}
