// The repulsive forces of t-SNE, by the Barnes–Hut method: a cell that is small relative to its distance acts as one
// body at its center of mass. Cells are formed by bisecting bounding boxes. The points of a leaf share one traversal,
// which lists the bodies that act on them, so the loop over that list has no branches.

const LEAF_SIZE = 16;
const BODY_LENGTH = 4;

/** A bounding box of the points from `start` up to `end` in tree order. */
interface Cell {
  readonly start: number;
  readonly end: number;
  /** The center of mass. */
  readonly x: number;
  readonly y: number;
  /** In two dimensions, this, `back` and `front` are 0. */
  readonly z: number;
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
  readonly back: number;
  readonly front: number;
  /** The squared distance from which the cell acts as one body. */
  readonly minSquaredDistance: number;
  /** The index of the first cell after this cell's descendants, which follow it in preorder. */
  next: number;
}

/** Computes the repulsive forces in an embedding of two or three dimensions. */
export class Repulsion {
  private readonly order: Uint32Array;
  /** x, y, mass and z of each body that acts on the current leaf. */
  private readonly bodies: Float64Array;
  private cells: Cell[] = [];

  /**
   * `embedding` holds the coordinates of each point, and each `computeForces` reads its current values. `angle` bounds the
   * ratio of a cell's side to its distance.
   */
  constructor(
    private readonly embedding: Float64Array,
    private readonly angle: number,
    private readonly dimension: number = 2,
  ) {
    this.order = new Uint32Array(embedding.length / dimension).map((_, i) => i);
    this.bodies = new Float64Array(BODY_LENGTH * this.order.length);
  }

  /** With q = 1 / (1 + d²), writes Σ q² × (point − other) for each point, and returns Σ q over all ordered pairs. */
  computeForces(forces: Float64Array): number {
    const { order } = this;
    this.cells = [];
    this.buildCells(0, order.length);
    // Each point is paired with itself once, with q = 1 and no force.
    let kernelSum = -order.length;
    this.cells.forEach((cell, index) => {
      if (cell.next > index + 1) return;
      const length = this.collectBodies(cell);
      for (let i = cell.start; i < cell.end; i++) {
        kernelSum +=
          this.dimension === 2
            ? this.computeForce2d(2 * order[i], length, forces)
            : this.computeForce3d(3 * order[i], length, forces);
      }
    });
    return kernelSum;
  }

  private buildCells(start: number, end: number): void {
    const { embedding, order, cells, angle, dimension } = this;
    let [left, right, bottom, top, x, y] = [Infinity, -Infinity, Infinity, -Infinity, 0, 0];
    for (let i = start; i < end; i++) {
      const u = embedding[dimension * order[i]];
      const v = embedding[dimension * order[i] + 1];
      if (u < left) left = u;
      if (u > right) right = u;
      if (v < bottom) bottom = v;
      if (v > top) top = v;
      x += u;
      y += v;
    }
    let [back, front, z] = dimension === 2 ? [0, 0, 0] : [Infinity, -Infinity, 0];
    for (let i = start; dimension === 3 && i < end; i++) {
      const w = embedding[3 * order[i] + 2];
      if (w < back) back = w;
      if (w > front) front = w;
      z += w;
    }
    const count = end - start;
    const side = Math.max(right - left, top - bottom, front - back);
    const minSquaredDistance = side === 0 ? 0 : (side * side) / (angle * angle);
    x /= count;
    y /= count;
    z /= count;
    const cell = { start, end, x, y, z, left, right, bottom, top, back, front, minSquaredDistance, next: 0 };
    cells.push(cell);
    if (count > LEAF_SIZE) {
      const axis = side === right - left ? 0 : side === top - bottom ? 1 : 2;
      const splitValue = (axis === 0 ? left + right : axis === 1 ? bottom + top : back + front) / 2;
      let middle = start;
      for (let i = start; i < end; i++) {
        const id = order[i];
        order[i] = order[middle];
        order[middle] = id;
        middle += Number(embedding[dimension * id + axis] < splitValue);
      }
      if (middle > start && middle < end) {
        this.buildCells(start, middle);
        this.buildCells(middle, end);
      }
    }
    cell.next = cells.length;
  }

  /** Writes the bodies that act on a leaf to `bodies`, and returns the number of values written. */
  private collectBodies({ left, right, bottom, top, back, front }: Cell): number {
    const { embedding, order, cells, bodies, dimension } = this;
    const [x, y, z] = [(left + right) / 2, (bottom + top) / 2, (back + front) / 2];
    const [halfWidth, halfHeight, halfDepth] = [(right - left) / 2, (top - bottom) / 2, (front - back) / 2];
    let length = 0;
    for (let index = 0; index < cells.length; ) {
      const cell = cells[index];
      const dx = Math.max(0, Math.abs(cell.x - x) - halfWidth);
      const dy = Math.max(0, Math.abs(cell.y - y) - halfHeight);
      const dz = dimension === 2 ? 0 : Math.max(0, Math.abs(cell.z - z) - halfDepth);
      if (dx * dx + dy * dy + dz * dz >= cell.minSquaredDistance) {
        bodies[length] = cell.x;
        bodies[length + 1] = cell.y;
        bodies[length + 2] = cell.end - cell.start;
        if (dimension === 3) bodies[length + 3] = cell.z;
        length += BODY_LENGTH;
        index = cell.next;
      } else if (cell.next === ++index) {
        for (let i = cell.start; i < cell.end; i++, length += BODY_LENGTH) {
          const point = dimension * order[i];
          bodies[length] = embedding[point];
          bodies[length + 1] = embedding[point + 1];
          bodies[length + 2] = 1;
          if (dimension === 3) bodies[length + 3] = embedding[point + 2];
        }
      }
    }
    return length;
  }

  /** The innermost loop has one form for each dimension, so that two dimensions do not pay for a third. */
  private computeForce3d(point: number, length: number, forces: Float64Array): number {
    const { embedding, bodies } = this;
    const [x, y, z] = [embedding[point], embedding[point + 1], embedding[point + 2]];
    let [kernelSum, forceX, forceY, forceZ] = [0, 0, 0, 0];
    for (let index = 0; index < length; index += BODY_LENGTH) {
      const dx = x - bodies[index];
      const dy = y - bodies[index + 1];
      const dz = z - bodies[index + 3];
      const q = 1 / (1 + dx * dx + dy * dy + dz * dz);
      const weight = bodies[index + 2] * q;
      kernelSum += weight;
      forceX += weight * q * dx;
      forceY += weight * q * dy;
      forceZ += weight * q * dz;
    }
    forces[point] = forceX;
    forces[point + 1] = forceY;
    forces[point + 2] = forceZ;
    return kernelSum;
  }

  private computeForce2d(point: number, length: number, forces: Float64Array): number {
    const { embedding, bodies } = this;
    const x = embedding[point];
    const y = embedding[point + 1];
    let kernelSum = 0;
    let forceX = 0;
    let forceY = 0;
    for (let index = 0; index < length; index += BODY_LENGTH) {
      const dx = x - bodies[index];
      const dy = y - bodies[index + 1];
      const q = 1 / (1 + dx * dx + dy * dy);
      const weight = bodies[index + 2] * q;
      kernelSum += weight;
      forceX += weight * q * dx;
      forceY += weight * q * dy;
    }
    forces[point] = forceX;
    forces[point + 1] = forceY;
    return kernelSum;
  }
}
