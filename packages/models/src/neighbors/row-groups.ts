/**
 * Maps each point of an index to the training rows that it stands for: identical rows may share one point. Rows are only
 * ever appended, so a reader gets a snapshot by passing the `rowCount` at which it started.
 */
export class RowGroups {
  /** The number of rows, active or not. */
  rowCount = 0;
  /** For each row, its point. Undefined while each row is active and is the point with its own number. */
  private pointIds: number[] | undefined = undefined;
  /** For each point, its active rows in ascending order. A single row is stored without an array. */
  private readonly members: (number | number[])[] = [];

  /** By default each row is its own point. A row whose weight is 0 is inactive. */
  constructor(rowCount: number, pointIds?: ArrayLike<number>, sampleWeights?: Float64Array) {
    if (!pointIds && !sampleWeights) this.rowCount = rowCount;
    else for (let row = 0; row < rowCount; row++) this.append(pointIds?.[row] ?? row, sampleWeights?.[row] !== 0);
  }

  /** Whether each row is active and is the point with its own number. */
  get isIdentity(): boolean {
    return this.pointIds === undefined;
  }

  /** Adds a row to an existing point, or to the next new one. */
  append(pointId: number, isActive: boolean): void {
    const row = this.rowCount++;
    if (!this.pointIds) {
      if (pointId === row && isActive) return;
      for (let id = 0; id < row; id++) this.members.push(id);
      this.pointIds = this.members.slice() as number[];
    }
    this.pointIds.push(pointId);
    if (pointId === this.members.length) this.members.push(isActive ? row : []);
    else if (isActive) {
      const rows = this.members[pointId];
      if (typeof rows === "number") this.members[pointId] = [rows, row];
      else rows.push(row);
    }
  }

  /** The point of `row`. */
  getPointId(row: number): number {
    return this.pointIds ? this.pointIds[row] : row;
  }

  /** The point of each row, or undefined if each row is its own point. */
  listPointIds(): Uint32Array | undefined {
    return this.pointIds?.some((pointId, row) => pointId !== row) ? Uint32Array.from(this.pointIds) : undefined;
  }

  /** The number of a point's active rows among the first `rowCount` rows. The point must be from that snapshot. */
  countRows(pointId: number, rowCount: number = this.rowCount): number {
    if (!this.pointIds) return 1;
    const rows = this.members[pointId];
    if (typeof rows === "number") return 1;
    let count = rows.length;
    while (count > 0 && rows[count - 1] >= rowCount) count--;
    return count;
  }

  /** A point's active row number `rank`, counted from 0. */
  getRow(pointId: number, rank: number): number {
    if (!this.pointIds) return pointId;
    const rows = this.members[pointId];
    return typeof rows === "number" ? rows : rows[rank];
  }
}
