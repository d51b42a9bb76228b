// The plot area is three stacked canvases, so that moving the query point repaints only the top one.
import type { Point2d } from "../data/axis";
import { groupByPosition, type Position } from "../data/positions";
import type { PointSet } from "../data/scene";
import type { NeighborGroup } from "../model/vote";
import { createSpan, getElement } from "./dom";
import type { Palette } from "./palette";

const OUTLINE_COLOR = "#1c2333";
const REMOVAL_COLOR = "#c0182f";

function getContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** Clears a canvas. Returns its context, in plot coordinates, and the size of one CSS pixel in these coordinates. */
function resetLayer(id: string): { context: CanvasRenderingContext2D; pixelSize: number } {
  const canvas = getElement<HTMLCanvasElement>(id);
  const halfSize = Math.round((canvas.clientWidth * devicePixelRatio) / 2);
  canvas.width = canvas.height = 2 * halfSize;
  const context = getContext(canvas);
  context.setTransform(halfSize, 0, 0, -halfSize, halfSize, halfSize);
  return { context, pixelSize: 2 / canvas.clientWidth };
}

function drawCircle(context: CanvasRenderingContext2D, [x, y]: Point2d, radius: number, fill: string): void {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/** Draws the points at one position as a pie chart of their targets. */
function drawPosition(context: CanvasRenderingContext2D, position: Position, radius: number, palette: Palette): void {
  const { point, ids, countByTarget } = position;
  const countByColor = new Map<string, number>();
  for (const [target, count] of [...countByTarget].sort(([a], [b]) => a - b)) {
    const color = palette.colors[palette.getColorIndex(target)];
    countByColor.set(color, (countByColor.get(color) ?? 0) + count);
  }
  if (countByColor.size === 1) {
    drawCircle(context, point, radius, [...countByColor.keys()][0]);
    return;
  }
  let angle = 0;
  for (const [color, count] of countByColor) {
    const endAngle = angle + (2 * Math.PI * count) / ids.length;
    context.fillStyle = color;
    context.beginPath();
    context.moveTo(...point);
    context.arc(...point, radius, angle, endAngle);
    context.fill();
    angle = endAngle;
  }
  drawCircle(context, point, radius, "transparent");
}

/** Converts CSS colors to pixels by painting them. */
function convertToPixels(colors: readonly string[]): Uint32Array {
  const context = new OffscreenCanvas(colors.length, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint32Array(colors.length);
  for (const [index, color] of colors.entries()) {
    context.fillStyle = color;
    context.fillRect(index, 0, 1, 1);
  }
  return new Uint32Array(context.getImageData(0, 0, colors.length, 1).data.buffer);
}

/** Colors each cell of a square grid by its prediction. Without a grid, it clears the layer. */
export function drawGrid(grid: Float64Array | undefined, { colors, getColorIndex }: Palette): void {
  const canvas = getElement<HTMLCanvasElement>("grid-layer");
  const gridSize = Math.sqrt(grid?.length ?? 1);
  canvas.width = canvas.height = gridSize;
  if (!grid) return;
  const colorPixels = convertToPixels(colors);
  const image = new ImageData(gridSize, gridSize);
  const pixels = new Uint32Array(image.data.buffer);
  // The grid's rows run from the bottom, and the image's from the top.
  for (let row = 0; row < gridSize; row++) {
    const pixelOffset = (gridSize - 1 - row) * gridSize;
    for (let column = 0; column < gridSize; column++)
      pixels[pixelOffset + column] = colorPixels[getColorIndex(grid[row * gridSize + column])];
  }
  getContext(canvas).putImageData(image, 0, 0);
}

/** Draws the training points, with the most frequent colors first so that they do not hide the rare ones. */
export function drawPoints(pointSet: PointSet, palette: Palette): void {
  const { context, pixelSize } = resetLayer("point-layer");
  const positions = groupByPosition(pointSet);
  const radius = Math.max((positions.length > 150 ? 2.5 : 4) * pixelSize, positions.length > 600 ? 0.009 : 0.013);
  context.strokeStyle = "white";
  context.lineWidth = (positions.length > 2000 ? 0.3 : 0.8) * pixelSize;
  const groups = Map.groupBy(positions, ({ ids }) => palette.getColorIndex(pointSet.targets[ids[0]]));
  for (const position of [...groups.values()].sort((a, b) => b.length - a.length).flat())
    drawPosition(context, position, radius, palette);
}

/** Connects the query point to its neighbors, with line widths by vote, and circles the point that Remove would take. */
export function drawQuery(
  queryPoint: Point2d,
  neighborGroups: readonly NeighborGroup[],
  palette: Palette,
  removalCandidate: Point2d | undefined,
): void {
  const { context, pixelSize } = resetLayer("query-layer");
  context.strokeStyle = OUTLINE_COLOR;
  for (const { point, fraction } of neighborGroups) {
    context.lineWidth = Math.min(0.5 + 4 * fraction, 3) * pixelSize;
    context.beginPath();
    context.moveTo(...queryPoint);
    context.lineTo(...point);
    context.stroke();
  }
  context.lineWidth = 1.5 * pixelSize;
  for (const group of neighborGroups) drawPosition(context, group, 5.5 * pixelSize, palette);
  context.lineWidth = 2 * pixelSize;
  drawCircle(context, queryPoint, 5.5 * pixelSize, "#fff9");
  context.strokeStyle = REMOVAL_COLOR;
  if (removalCandidate) drawCircle(context, removalCandidate, 10 * pixelSize, "transparent");

  const badges = neighborGroups
    .filter(({ ids }) => ids.length > 1)
    .map(({ point: [x, y], ids }) => createSpan(`×${ids.length}`, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` }));
  getElement("overlap-counts").replaceChildren(...badges);
}
