// Decides the passes and buffer sizes of a filter-and-refine search, from sizes alone.
import { NO_FORMULA } from "@knnkit/kernels";
import type { GeneratorProperties } from "./candidate-generator";
import { computeOversampledK, type SearchParameters } from "./search-parameters";

/** Beyond this k, keeping the distance estimates sorted costs more than an exact pass. */
const MAX_SPECULATIVE_K = 512;
/** The maximum of group size × speculative k, which keeps the candidate buffers within a few megabytes. */
const MAX_SPECULATIVE_NEIGHBORS = 131_072;
/** The maximum group size in the exact pass of a generator that can speculate. */
const MAX_EXACT_GROUP_SIZE = 256;
/** The maximum total capacity of the buffers of an exact pass: 12 MiB. */
const MAX_EXACT_CANDIDATES = 1_048_576;
/** The maximum number of neighbors in a `WasmResultBuffer`: 6 MiB. */
const MAX_BUFFERED_NEIGHBORS = 524_288;

/** The properties of a segment's vectors from which a search is planned. */
export interface StorageProperties {
  /** The number of points. */
  readonly size: number;
  /** The kernel formula of the metric. */
  readonly formula: number;
  /** The formula of the bounding norm, and whether that norm orders points as the metric does. */
  readonly transform: { readonly norm: number; readonly preservesOrder: boolean };
}

/** The passes and buffer sizes of one search. */
export class SearchPlan {
  /** The k of the speculative pass, or 0 if there is none. */
  speculativeK = 0;
  /** The capacity of a buffer in the speculative pass. */
  speculativeCapacity = 0;
  /** The capacity of a buffer in the exact pass. */
  exactCapacity = 0;
  /** The number of queries to load at a time. */
  chunkSize = 0;
  /** The number of queries in one speculative pass. */
  groupSize = 0;
  /** The number of queries in one exact pass. */
  exactGroupSize = 0;
  /** Whether candidates must be tested against `parameters.filter`, because the generator has not applied all of it. */
  appliesFilter = false;
  /** Whether a kernel can write the results that have no tie. */
  canFinalizeInKernel = false;
}

/**
 * Plans a search of `queryCount` queries. `fixedLength` is that of the result handler. The result depends only on these
 * arguments; it is written to `plan`, so that a single query allocates nothing.
 */
export function planSearch(
  { size, formula, transform }: StorageProperties,
  generator: GeneratorProperties,
  parameters: SearchParameters,
  queryCount: number,
  fixedLength: number | undefined,
  plan: SearchPlan = new SearchPlan(),
): SearchPlan {
  const { k, filter } = parameters;
  const canSpeculate = generator.extraCandidateCapacity > 0;
  plan.appliesFilter =
    filter !== undefined && !(generator.testsAllowedBits && parameters.allowedBits && !parameters.hasCallbackFilter);
  const candidateK = plan.appliesFilter ? computeOversampledK(k, parameters.filterSelectivity) : k;
  const speculates = canSpeculate && transform.preservesOrder && candidateK < size && candidateK <= MAX_SPECULATIVE_K;
  plan.speculativeK = speculates ? candidateK : 0;
  plan.speculativeCapacity = speculates ? 2 * candidateK + generator.extraCandidateCapacity : 0;
  plan.exactCapacity = k < size ? Math.min(64 + k, 2048) : 512;
  plan.canFinalizeInKernel = speculates && formula === transform.norm && formula !== NO_FORMULA && fixedLength === k;
  if (queryCount === 1) {
    plan.chunkSize = plan.groupSize = plan.exactGroupSize = 1;
    return plan;
  }

  const maxChunkSize = plan.canFinalizeInKernel ? Math.ceil(MAX_BUFFERED_NEIGHBORS / k) : queryCount;
  plan.chunkSize = Math.min(queryCount, generator.chunkSize, maxChunkSize);
  const maxExactGroupSize = canSpeculate ? MAX_EXACT_GROUP_SIZE : Math.ceil(MAX_EXACT_CANDIDATES / plan.exactCapacity);
  const maxGroupSize = speculates ? Math.ceil(MAX_SPECULATIVE_NEIGHBORS / candidateK) : maxExactGroupSize;
  plan.groupSize = Math.min(plan.chunkSize, generator.groupSize, maxGroupSize);
  plan.exactGroupSize = Math.min(plan.groupSize, maxExactGroupSize);
  return plan;
}
