// What an index's constructor does, as stages. A worker runs them all at once, and the calling thread yields between them.
import { allocateLike, type Matrix, type NumericTypedArray, type Points, toMatrix } from "@knnkit/core";
import { resolveMetric } from "@knnkit/metrics/internal";
import { getIndexAccess, type IndexAccess, isDenseIndex } from "../api/index-access";
import type { IndexOptions } from "../api/neighbor-index";
import type { BuildStages } from "../segments/segment";
import { SegmentEntry } from "../segments/segment-entry";
import { createPointChunks, withRowOffset } from "./point-chunks";

/** An index class. */
export type IndexConstructor<Index> = new (points: never[], options: IndexOptions) => Index;

/** Validates dense points, and converts them to the stored values. A flat array that needs no conversion is not copied. */
function* readPointsInStages(access: IndexAccess, points: Points): BuildStages<Matrix> {
  const { rows, cols, chunkRowCount, matrix, read } = createPointChunks(points);
  let data: NumericTypedArray | undefined;
  for (let start = 0; start < rows; start += chunkRowCount) {
    const chunk = read(start);
    const stored = withRowOffset(start, () => access.convertForStorage(access.validatePoints(chunk))) as Matrix;
    if (!matrix || stored.data !== chunk.data) {
      data ??= allocateLike(stored.data, rows * cols);
      data.set(stored.data, start * cols);
    }
    yield 0;
  }
  return { data: data ?? matrix?.data ?? new Float64Array(0), rows, cols };
}

/** Builds an index, and prepares it for searches of `preparedK` neighbors if that is given. */
export function* buildIndexInStages<Index>(
  IndexClass: IndexConstructor<Index>,
  points: unknown,
  options: IndexOptions,
  preparedK: number | undefined,
): BuildStages<Index> {
  const { metric } = options;
  const index = new IndexClass([], {
    ...options,
    metric: metric === "mahalanobis" ? resolveMetric(metric, toMatrix(points as Points)) : metric,
  });
  const access = getIndexAccess(index);
  const { segments } = access;
  const { builder } = segments;
  const allRows = isDenseIndex(access)
    ? yield* readPointsInStages(access, points as Points)
    : access.validatePoints(points);
  const entries = [];
  for (const [start, rows] of segments.splitByCapacity(allRows)) {
    const stages = builder.buildInStages?.(rows);
    let stage = stages?.next();
    for (; stage && !stage.done; stage = stages?.next()) yield (start + stage.value * rows.rows) / allRows.rows;
    entries.push(new SegmentEntry(stage?.value ?? builder.build(rows, false), start));
  }
  access.dimension = allRows.cols;
  segments.commit(entries, allRows.rows);
  if (preparedK === undefined) return index;
  for (const { segment } of entries) {
    segment.prepareForQueries(Infinity, preparedK);
    segment.prepareFallback?.(preparedK);
  }
  return index;
}
