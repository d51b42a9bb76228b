// A filter that is used again and again, or for a large batch, gets a segment that holds only its points. That segment is
// built once the searches without it have lost as much time as the build takes, so a filter that then changes has cost
// at most twice the time. Its results are exact.
import type { SearchParameters } from "../query/search-parameters";
import type { RowShape } from "./segment";
import { listSetBits, SegmentEntry } from "./segment-entry";
import { getIdleMasks, type SegmentMask } from "./segment-mask";

/** A filter that allows more of a segment saves too little. */
const MAX_SELECTIVITY = 0.6;
/** The values of one subset: 24 MiB of float32, which a search copies in about 30 ms. A segment keeps twice as many. */
const MAX_VALUE_COUNT = 6_291_456;
/** A batch of this size takes long anyway. Its subset may exceed `MAX_VALUE_COUNT`, up to this fraction of the segment. */
const LARGE_BATCH = { queryCount: 128, maxSelectivity: 0.25 };

/** Drops the least recently used subsets, until at most `maxRowCount` rows are left in those of idle masks. */
function evictSubsets(entry: SegmentEntry<unknown>, maxRowCount: number): void {
  let rowCount = 0;
  for (const mask of getIdleMasks(entry).toReversed()) {
    rowCount += mask.subset ? mask.count : 0;
    if (mask.subset && rowCount > maxRowCount) Object.assign(mask, { subset: undefined, forgoneSavings: 0 });
  }
}

/** The subset that serves `queries` under a mask of `entry`, if it is faster and due. `parameters` are for `entry`. */
export function selectSubset<Rows extends RowShape>(
  entry: SegmentEntry<Rows>,
  mask: SegmentMask,
  parameters: SearchParameters,
  { rows: queryCount, cols }: Rows,
): SegmentEntry<Rows> | undefined {
  const { segment } = entry;
  const { count } = mask;
  const plan = count <= MAX_SELECTIVITY * segment.size ? segment.planSubset?.(parameters, queryCount) : undefined;
  if (!plan || plan.savings <= 0) return undefined;
  const isLargeBatch = queryCount >= LARGE_BATCH.queryCount;
  if (!mask.subset) {
    const fits =
      count * cols <= MAX_VALUE_COUNT || (isLargeBatch && count <= LARGE_BATCH.maxSelectivity * segment.size);
    mask.forgoneSavings += queryCount * plan.savings;
    if (!fits || mask.forgoneSavings < plan.buildCost) return undefined;
    evictSubsets(entry, Math.min((2 * MAX_VALUE_COUNT) / cols, segment.size) - count);
    mask.subset = new SegmentEntry(
      plan.build(),
      listSetBits(mask.bits, count).map((localId) => entry.getId(localId)),
    );
    mask.subsetQueryCount = 0;
  }
  // Small batches may make a scan build its codes, but not its projections, which would pause one of them for long.
  if (isLargeBatch || mask.subsetQueryCount < LARGE_BATCH.queryCount) {
    mask.subset.segment.prepareForQueries(queryCount, parameters.k);
  }
  mask.subsetQueryCount += queryCount;
  return mask.subset as SegmentEntry<Rows>;
}
