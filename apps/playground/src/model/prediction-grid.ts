// The prediction at every cell of a square grid. For classes, it equals `decisionGrid` but skips most searches.
//
// Let a block's cells lie within r of its center, and the center's k-th neighbor at distance d. Then each cell has k
// points within d + r of itself, so its neighbors are within d + 2r of the center. If the points in that ball determine
// the vote, the whole block has one class. Other blocks are split in four, down to a size that is predicted cell by cell.
import { createMatrix } from "@knnkit/core";
import { KdTree } from "@knnkit/indexes";
import { groupByPosition } from "../data/positions";
import type { FittedModel } from "./fit-model";

/** The cells along each side. A regression predicts every cell, so its grid is coarser. */
const MAX_GRID_SIZES = { classification: 300, regression: 150 };
/** The limit on the neighbors beyond k, summed over the cells. It takes about 0.3 s to list this many. */
const MAX_TIED_NEIGHBOR_COUNT = 1e6;
const SAMPLE_COORDINATES = [-0.83, -0.29, 0.31, 0.79];
const MAX_BLOCK_SIZE = 16;
const MIN_BLOCK_SIZE = 4;
/** Inflates a search radius by far more than its rounding error. */
const RADIUS_FACTOR = 1 + 1e-9;

/** Returns the class of all points at `positionIds` but at most `maxDissentCount`, or −1 if there is none. */
function findDominantClass(
  positionIds: Uint32Array,
  classesByPosition: readonly (readonly number[])[],
  maxDissentCount: number,
): number {
  const counts: number[] = [];
  let [dominantClass, maxCount, pointCount] = [-1, 0, 0];
  for (let rank = 0; rank < positionIds.length; rank++) {
    for (const classIndex of classesByPosition[positionIds[rank]]) {
      counts[classIndex] = (counts[classIndex] ?? 0) + 1;
      if (counts[classIndex] > maxCount) [dominantClass, maxCount] = [classIndex, counts[classIndex]];
      // The dissent never decreases as points are added.
      if (++pointCount - maxCount > maxDissentCount) return -1;
    }
  }
  return dominantClass;
}

function toCoordinate(cellIndex: number, gridSize: number): number {
  return -1 + ((cellIndex + 0.5) / gridSize) * 2;
}

/** Writes the class of each block whose vote is determined into `grid`, and returns the indices of the other cells. */
function fillUniformBlocks(model: FittedModel, grid: Float64Array, gridSize: number): number[] {
  const { metric } = model;
  const { k, weights } = model.settings;
  const positions = groupByPosition(model);
  const classesByPosition = positions.map(({ ids }) => ids.map((id) => model.targets[id]));
  const index = new KdTree(
    positions.map(({ point }) => point),
    { metric },
  );
  const remainingCells: number[] = [];
  // With uniform weights, a minority of the k votes cannot win. With other weights, one near point can.
  const maxDissentCount = weights === "uniform" ? (k - 1) >> 1 : 0;
  const cellDiagonal = Math.max(metric([0, 0], [1, 1]), metric([0, 0], [1, -1])) * (2 / gridSize);

  function findKthDistance(center: number[]): number {
    const { ids, distances } = index.search(center, Math.min(k, positions.length));
    let rank = 0;
    for (let pointCount = 0; pointCount < k; rank++) pointCount += positions[ids[rank]].ids.length;
    return distances[rank - 1];
  }

  function fillBlock(left: number, bottom: number, blockSize: number): void {
    if (left >= gridSize || bottom >= gridSize) return;
    const centerOffset = (blockSize - 1) / 2;
    const center = [toCoordinate(left + centerOffset, gridSize), toCoordinate(bottom + centerOffset, gridSize)];
    const radius = findKthDistance(center) + 2 * centerOffset * cellDiagonal;
    const { ids } = index.within(center, radius * RADIUS_FACTOR);
    const classIndex = findDominantClass(ids, classesByPosition, maxDissentCount);
    if (classIndex < 0 && blockSize > MIN_BLOCK_SIZE) {
      const half = blockSize / 2;
      for (const dy of [0, half]) for (const dx of [0, half]) fillBlock(left + dx, bottom + dy, half);
      return;
    }
    for (let row = bottom; row < Math.min(bottom + blockSize, gridSize); row++) {
      const [start, end] = [row * gridSize + left, row * gridSize + Math.min(left + blockSize, gridSize)];
      if (classIndex >= 0) grid.fill(classIndex, start, end);
      else for (let cell = start; cell < end; cell++) remainingCells.push(cell);
    }
  }

  for (let bottom = 0; bottom < gridSize; bottom += MAX_BLOCK_SIZE)
    for (let left = 0; left < gridSize; left += MAX_BLOCK_SIZE) fillBlock(left, bottom, MAX_BLOCK_SIZE);
  return remainingCells;
}

/**
 * Returns the number of cells along each side. All positions at the k-th distance vote, and under the Manhattan or
 * Chebyshev metric, collinear points tie by the hundreds. The grid is then coarser, so that the page stays responsive.
 */
export function chooseGridSize(model: FittedModel): number {
  const { estimator, settings } = model;
  const queries = SAMPLE_COORDINATES.flatMap((x) => SAMPLE_COORDINATES.map((y) => [x, 0.9 * y]));
  let tiedCount = 0;
  for (const query of queries) {
    const ids = estimator.explain(query).map(({ id }) => id);
    tiedCount += Math.max(0, groupByPosition(model, ids).length - settings.k);
  }
  const maxCellCount = (MAX_TIED_NEIGHBOR_COUNT * queries.length) / tiedCount;
  return Math.min(MAX_GRID_SIZES[estimator.task], Math.floor(Math.sqrt(maxCellCount)));
}

/** Predicts `gridSize` × `gridSize` cells over the plot area, row by row from the bottom. */
export function predictGrid(model: FittedModel, gridSize: number): Float64Array {
  const grid = new Float64Array(gridSize * gridSize);
  // The bound needs the triangle inequality, which the cosine distance violates.
  const canSkipBlocks = model.estimator.task === "classification" && model.settings.metric !== "cosine";
  const cells = canSkipBlocks ? fillUniformBlocks(model, grid, gridSize) : [...grid.keys()];
  const queries = createMatrix(cells.length, 2);
  for (let query = 0; query < cells.length; query++) {
    queries.data[2 * query] = toCoordinate(cells[query] % gridSize, gridSize);
    queries.data[2 * query + 1] = toCoordinate(Math.floor(cells[query] / gridSize), gridSize);
  }
  const predictions = model.estimator.predict(queries);
  for (let query = 0; query < cells.length; query++) grid[cells[query]] = predictions[query];
  return grid;
}
