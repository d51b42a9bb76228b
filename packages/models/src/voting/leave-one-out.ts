// Leave-one-out predictions from one index: each distinct row is searched once, and its own votes are subtracted.
import type { OnProgress } from "@knnkit/core";
import { findCopiedGroups, groupIdenticalRows, type RowPartition } from "@knnkit/core/internal";
import { selectRows, type ValidatedRows } from "../neighbors/rows";
import { type SearchPacing, type SearchSteps, type SearchTask, searchNeighbors } from "../neighbors/search-task";
import { Neighborhood } from "./neighborhood";
import {
  describeTrainingPoints,
  getDistanceBound,
  type IndexedTrainingSet,
  type NeighborhoodConsumer,
} from "./predict";

/** The training rows, grouped as in their index. */
export interface LeaveOneOutRows {
  readonly rows: ValidatedRows;
  /** Their groups of identical rows, which must be the points of the index. */
  readonly partition: RowPartition;
  /** For each group, 1 if its rows are held out together. Undefined if none are. */
  readonly isHeldOutTogether: Uint8Array | undefined;
}

/** Groups identical rows, and marks the groups whose rows are copies. */
export function groupLeaveOneOutRows(rows: ValidatedRows): LeaveOneOutRows {
  const partition = groupIdenticalRows(rows);
  return { rows, partition, isHeldOutTogether: findCopiedGroups(rows, partition) };
}

/** For each training row, passes to `consumer` the levels that it has when it, or its group, is held out. */
export function* visitLeaveOneOut(
  state: IndexedTrainingSet,
  { rows, partition: { groupIds, firstRows }, isHeldOutTogether }: LeaveOneOutRows,
  consumer: NeighborhoodConsumer,
  pacing: SearchPacing,
  onProgress?: OnProgress,
): SearchSteps {
  const { trainingSet } = state;
  const queries = firstRows.length === rows.rows ? rows : selectRows(rows, firstRows);
  // The rows of each group as a linked list, including inactive rows. The end is 0, which is never a successor.
  const nextRows = new Uint32Array(rows.rows);
  const lastRows = firstRows.slice();
  groupIds.forEach((group, row) => {
    if (row === firstRows[group]) return;
    nextRows[lastRows[group]] = row;
    lastRows[group] = row;
  });
  const distanceBound = getDistanceBound(state.points, queries);
  const neighborhood = new Neighborhood(trainingSet, state.k, distanceBound);
  const visit = consumer(neighborhood);
  const consume: SearchTask["consume"] = (lists, position, pointId) => {
    const wholeGroup = isHeldOutTogether?.[pointId] ? { pointId, row: undefined } : undefined;
    let row = firstRows[pointId];
    do {
      neighborhood.load(
        lists,
        position,
        wholeGroup ?? (trainingSet.sampleWeights?.[row] === 0 ? undefined : { pointId, row }),
      );
      visit(row);
      row = nextRows[row];
    } while (row !== 0);
  };
  const countHeldOutRows = (pointId: number): number =>
    isHeldOutTogether?.[pointId] ? trainingSet.countRows(pointId) : 1;
  yield* searchNeighbors(
    { ...describeTrainingPoints(state), queries, countHeldOutRows, distanceBound, onProgress, consume },
    pacing,
  );
}

/** For each row, the number of active rows that remain for training when it is held out. */
export function countRemainingRows(
  { partition, isHeldOutTogether }: LeaveOneOutRows,
  sampleWeights: Float64Array | undefined,
): Uint32Array {
  const { groupIds, firstRows } = partition;
  const groupSizes = new Uint32Array(firstRows.length);
  const countActive = (row: number): number => Number(sampleWeights?.[row] !== 0);
  let activeRowCount = 0;
  for (let row = 0; row < groupIds.length; row++) {
    groupSizes[groupIds[row]] += countActive(row);
    activeRowCount += countActive(row);
  }
  return groupIds.map(
    (group, row) => activeRowCount - (isHeldOutTogether?.[group] ? groupSizes[group] : countActive(row)),
  );
}
