// One query's neighbors, merged into levels: a level is all rows at one distance, with their votes summed exactly.
// No trace of the order of the training rows remains, so nothing that is computed from levels can depend on it.
import { ExactSum } from "@knnkit/core/internal";
import type { NeighborLists } from "../neighbors/search-task";
import { isEncodedLabels, isLabelRows } from "../targets";
import { ALL_POINTS, MAX_UNSUMMARIZED_ROW_COUNT, type TrainingSet, type VoteSums } from "./training-set";

/** The training rows that a leave-one-out prediction must not use. */
export interface HeldOutRows {
  /** The point that they belong to. */
  readonly pointId: number;
  /** One active row of the point, or undefined for all of its rows. */
  readonly row: number | undefined;
}

/** Reusable sums, of which only those in `keys` are in use. */
class ScratchSums implements VoteSums {
  readonly keys: number[] = [];
  keyCount = 0;
  private readonly sums: ExactSum[] = [];
  private readonly slots: number[] = [];

  getSum(key: number): ExactSum {
    let slot = this.slots[key];
    if (!(slot < this.keyCount && this.keys[slot] === key)) {
      slot = this.keyCount++;
      this.slots[key] = slot;
      this.keys[slot] = key;
      this.sums[slot] ??= new ExactSum();
      this.sums[slot].clear();
    }
    return this.sums[slot];
  }
}

/** The levels of one query at a time, nearest first. Only the first `levelCount` entries of its arrays are valid. */
export class Neighborhood {
  levelCount = 0;
  /** The distance of each level. */
  readonly distances: number[] = [];
  /** The number of rows before each level, and then in all. */
  readonly rowOffsets: number[] = [0];
  /** The number of terms before each level, and then in all. */
  readonly termOffsets: number[] = [0];
  /** The key of each term: see training-set.ts. In regression a level has every key, in ascending order. */
  readonly keys: number[] = [];
  /** The value of each term. */
  readonly values: number[] = [];
  /** Whether the one level is all training rows, and its distance has no meaning. */
  isFeatureless = false;
  private readonly codes: Uint32Array | undefined;
  private readonly termByCode: Int32Array;
  private readonly hasLabelRows: boolean;
  private readonly scratch = new ScratchSums();
  private heldOut: HeldOutRows | undefined = undefined;
  private loadedLists: NeighborLists | undefined = undefined;
  private loadedPosition = 0;

  /** It holds the levels up to that of the k-th row. `distanceBound` is that of the `SearchTask`. */
  constructor(
    readonly trainingSet: TrainingSet,
    private readonly k: number,
    private readonly distanceBound: number = Number.NaN,
  ) {
    this.codes = isEncodedLabels(trainingSet.targets) ? trainingSet.targets.codes : undefined;
    this.termByCode = new Int32Array(isEncodedLabels(trainingSet.targets) ? trainingSet.targets.labels.length : 0);
    this.hasLabelRows = isLabelRows(trainingSet.targets);
  }

  /** Loads list `position`, without the rows of `heldOut`. */
  load(lists: NeighborLists, position: number, heldOut?: HeldOutRows): void {
    if (lists === this.loadedLists && position === this.loadedPosition && heldOut === this.heldOut) return;
    this.reset(lists, heldOut);
    this.loadedPosition = position;
    const { trainingSet, k, distanceBound } = this;
    const { offsets, ids, distances } = lists;
    const { groups } = trainingSet;
    const { isIdentity } = groups;
    const listEnd = offsets[position + 1];
    const heldOutId = heldOut ? heldOut.pointId : ALL_POINTS;
    for (
      let start = offsets[position], end = start;
      start < listEnd && this.rowOffsets[this.levelCount] < k;
      start = end
    ) {
      const distance = distances[start];
      do end++;
      while (end < listEnd && distances[end] === distance);
      const id = ids[start];
      if (distance === distanceBound) this.addRemainingRows(distance, ids.subarray(offsets[position], start));
      else if (
        end - start > 1 ||
        id === heldOutId ||
        !(isIdentity || groups.countRows(id) === 1) ||
        !this.addSingleRow(distance, isIdentity ? id : groups.getRow(id, 0))
      ) {
        if (this.addCountedLevel(distance, ids, start, end)) continue;
        let rowCount = 0;
        for (let i = start; i < end; i++) {
          rowCount += trainingSet.addPoint(this.scratch, ids[i], 1);
          if (ids[i] === heldOutId) rowCount += this.subtractHeldOut(this.scratch);
        }
        this.addSummedLevel(distance, rowCount);
      }
    }
  }

  /** Loads all training rows as one level. */
  loadAll(): void {
    this.reset(undefined, undefined);
    this.isFeatureless = true;
    this.addRemainingRows(0, new Uint32Array(0));
  }

  /** The total weight of the training rows of a class, without the held-out rows. */
  getClassSize(code: number): number {
    const size = this.trainingSet.getSummary(ALL_POINTS).get(code) as ExactSum;
    if (!this.heldOut) return size.getValue();
    const { scratch } = this;
    scratch.getSum(code).addSum(size);
    this.subtractHeldOut(scratch);
    const remainingSize = scratch.getSum(code).getValue();
    scratch.keyCount = 0;
    return remainingSize;
  }

  private reset(lists: NeighborLists | undefined, heldOut: HeldOutRows | undefined): void {
    this.loadedLists = lists;
    this.heldOut = heldOut;
    this.levelCount = 0;
    this.isFeatureless = false;
  }

  /** Returns the negated number of held-out rows. */
  private subtractHeldOut(sums: VoteSums): number {
    if (!this.heldOut) return 0;
    const { pointId, row } = this.heldOut;
    if (row === undefined) return this.trainingSet.addPoint(sums, pointId, -1);
    this.trainingSet.addRow(sums, row, -1);
    return -1;
  }

  /** Adds the level of all rows that do not belong to `nearerIds`, in time that does not depend on their number. */
  private addRemainingRows(distance: number, nearerIds: Uint32Array): void {
    const { trainingSet, scratch, heldOut } = this;
    let rowCount = trainingSet.addPoint(scratch, ALL_POINTS, 1);
    for (const id of nearerIds) rowCount += trainingSet.addPoint(scratch, id, -1);
    if (heldOut && !nearerIds.includes(heldOut.pointId)) rowCount += this.subtractHeldOut(scratch);
    this.addSummedLevel(distance, rowCount);
  }

  /** The common case, a level of one row, needs no sums. Returns false for several labels, or a row newer than the snapshot. */
  private addSingleRow(distance: number, row: number): boolean {
    const { codes, keys, values } = this;
    const { targets, sampleWeights, rowCount } = this.trainingSet;
    if (row >= rowCount || this.hasLabelRows) return false;
    const weight = sampleWeights ? sampleWeights[row] : 1;
    let term = this.termOffsets[this.levelCount];
    let weightKey = codes ? codes[row] : 0;
    if (!codes && "data" in targets) {
      for (const { data, cols } = targets; weightKey < cols; weightKey++) {
        keys[term] = weightKey;
        values[term++] = weight * data[row * cols + weightKey];
      }
    }
    keys[term] = weightKey;
    values[term] = weight;
    this.closeLevel(distance, 1, term + 1);
    return true;
  }

  /**
   * Without sample weights a class's votes are an integer, so a level of points with few rows needs no exact sums. Returns
   * false for any other level.
   */
  private addCountedLevel(distance: number, ids: Uint32Array, start: number, end: number): boolean {
    const { codes, keys, values, termByCode, heldOut, trainingSet } = this;
    if (!codes || trainingSet.sampleWeights) return false;
    const { groups } = trainingSet;
    const termStart = this.termOffsets[this.levelCount];
    let termEnd = termStart;
    let levelRowCount = 0;
    for (let i = start; i < end; i++) {
      const id = ids[i];
      const rowCount = trainingSet.countRows(id);
      if (rowCount > MAX_UNSUMMARIZED_ROW_COUNT) return false;
      for (let rank = 0; rank < rowCount; rank++) {
        const row = groups.getRow(id, rank);
        if (heldOut !== undefined && id === heldOut.pointId && (heldOut.row ?? row) === row) continue;
        const code = codes[row];
        const term = termByCode[code];
        levelRowCount++;
        // An entry is valid only if it lies in this level and holds this class, so stale ones need no clearing.
        if (term >= termStart && term < termEnd && keys[term] === code) values[term]++;
        else {
          termByCode[code] = termEnd;
          keys[termEnd] = code;
          values[termEnd++] = 1;
        }
      }
    }
    if (levelRowCount > 0) this.closeLevel(distance, levelRowCount, termEnd);
    return true;
  }

  private addSummedLevel(distance: number, rowCount: number): void {
    const { scratch } = this;
    let term = this.termOffsets[this.levelCount];
    for (let slot = 0; slot < scratch.keyCount; slot++) {
      const key = scratch.keys[slot];
      const value = scratch.getSum(key).getValue();
      // A class whose rows were all subtracted has no vote.
      if (value === 0 && (this.codes || this.hasLabelRows)) continue;
      this.keys[term] = key;
      this.values[term++] = value;
    }
    scratch.keyCount = 0;
    if (rowCount > 0) this.closeLevel(distance, rowCount, term);
  }

  private closeLevel(distance: number, rowCount: number, termEnd: number): void {
    const level = this.levelCount++;
    this.distances[level] = distance;
    this.rowOffsets[level + 1] = this.rowOffsets[level] + rowCount;
    this.termOffsets[level + 1] = termEnd;
  }
}
