// The positions of the rows in the lists: assigned at a build, and validated when a cache is loaded.
import { assertValidField } from "@knnkit/core/internal";
import { type LinearMemory, SECOND_LIST_RANK_SHIFT } from "@knnkit/kernels";
import { type ListLayout, padToBlock } from "./layout";

/** The sections of a block that say which row is where. */
export interface PositionTables {
  /** The start and end position of each list. */
  readonly listRanges: Uint32Array;
  /** The row at each position. */
  readonly positionRows: Uint32Array;
  /** The other list of the row at each position, or the list of that position if the row is in no other. */
  readonly otherLists: Uint16Array;
}

/** Views of the tables of an open block. */
export function viewPositionTables({ u8 }: LinearMemory, blockAddress: number, layout: ListLayout): PositionTables {
  const { listCount, positionCount } = layout.shape;
  return {
    listRanges: new Uint32Array(u8.buffer, blockAddress + layout.listRangesOffset, 2 * listCount),
    positionRows: new Uint32Array(u8.buffer, blockAddress + layout.positionRowsOffset, positionCount),
    otherLists: new Uint16Array(u8.buffer, blockAddress + layout.otherListsOffset, positionCount),
  };
}

/** Keeps the second lists of the lowest ranks, for at most `fraction` of the rows, and removes the ranks from `assignments`. */
export function selectSecondLists(assignments: Uint32Array, fraction: number): void {
  const ranks = new Uint16Array(assignments.length / 2).map(
    (_, row) => assignments[2 * row + 1] >>> SECOND_LIST_RANK_SHIFT,
  );
  const rankBound = ranks.toSorted()[Math.floor(fraction * ranks.length)] ?? Infinity;
  for (let row = 0; row < ranks.length; row++) {
    const secondList = assignments[2 * row + 1] & ((1 << SECOND_LIST_RANK_SHIFT) - 1);
    assignments[2 * row + 1] = ranks[row] < rankBound ? secondList : assignments[2 * row];
  }
}

/** The first position of each list, and then the number of positions. `assignments` has two lists for each row. */
export function computeListStarts(assignments: Uint32Array, listCount: number): Uint32Array {
  const starts = new Uint32Array(listCount + 1);
  for (let i = 0; i < assignments.length; i += 2) {
    starts[assignments[i] + 1]++;
    if (assignments[i + 1] !== assignments[i]) starts[assignments[i + 1] + 1]++;
  }
  starts[0] = listCount;
  for (let list = 0; list < listCount; list++) starts[list + 1] = starts[list] + padToBlock(starts[list + 1]);
  return starts;
}

/** Fills the tables. Returns the position of each of the `assignments`. */
export function assignPositions(assignments: Uint32Array, starts: Uint32Array, tables: PositionTables): Uint32Array {
  const { listRanges, positionRows, otherLists } = tables;
  for (let i = 0; i < listRanges.length; i++) listRanges[i] = starts[i >> 1];
  return assignments.map((list, i) => {
    const otherList = assignments[i ^ 1];
    if (i & 1 && list === otherList) return listRanges[2 * list + 1] - 1;
    const position = listRanges[2 * list + 1]++;
    positionRows[position] = i >>> 1;
    otherLists[position] = otherList;
    return position;
  });
}

/** Checks that the lists are contiguous, and that each row is in one list, or in two that name each other. */
export function validatePositions({ listRanges, positionRows, otherLists }: PositionTables, rowCount: number): void {
  const listCount = listRanges.length / 2;
  /** For each row, the list in which it is expected next, or one of the two states below. */
  const expectedLists = new Int32Array(rowCount);
  const firstLists = new Uint16Array(rowCount);
  const [UNSEEN, COMPLETE] = [-1, -2];
  expectedLists.fill(UNSEEN);
  let start = listCount;
  for (let list = 0; list < listCount; list++) {
    const end = listRanges[2 * list + 1];
    assertValidField(
      listRanges[2 * list] === start && end >= start && end <= positionRows.length,
      "the range of a list",
    );
    for (let position = start; position < end; position++) {
      const row = positionRows[position];
      const otherList = otherLists[position];
      const isFirst = expectedLists[row] === UNSEEN;
      const isSecond = expectedLists[row] === list && firstLists[row] === otherList;
      assertValidField(isFirst || isSecond, "a row in a list");
      expectedLists[row] = isSecond || otherList === list ? COMPLETE : otherList;
      firstLists[row] = list;
    }
    start = padToBlock(end);
  }
  assertValidField(start === positionRows.length, "the number of positions in the lists");
  assertValidField(
    expectedLists.every((state) => state === COMPLETE),
    "the lists of a row",
  );
}
