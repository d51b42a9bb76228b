import type { Point2d } from "./axis";
import type { PointSet } from "./scene";

/** The points at one position. Columns with few distinct values put hundreds on each. */
export interface Position {
  readonly point: Point2d;
  readonly ids: readonly number[];
  /** The number of its points with each target. */
  readonly countByTarget: ReadonlyMap<number, number>;
}

/** Groups the points with these `ids` by position. Default: all points. */
export function groupByPosition({ points, targets }: PointSet, ids: Iterable<number> = points.keys()): Position[] {
  return Array.from(Map.groupBy(ids, (id) => points[id].join()).values(), (groupIds) => {
    const countByTarget = new Map<number, number>();
    for (const id of groupIds) countByTarget.set(targets[id], (countByTarget.get(targets[id]) ?? 0) + 1);
    return { point: points[groupIds[0]], ids: groupIds, countByTarget };
  });
}
