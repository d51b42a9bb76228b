// Plots of how a tree partitions the plane, and of the nodes that one search visits.
import { checkVector, type Matrix, type Points, rowOf, takeRows, type Vector } from "@knnkit/core";
import { BallTree, KdTree, type Trace } from "@knnkit/indexes";
import * as Plot from "@observablehq/plot";
import { classColor, MUTED_COLOR, TEXT_COLOR } from "../render/colors";
import {
  computeExtent,
  createDots,
  createFramedPlot,
  type Extent,
  getFrameSize,
  validatePoints2d,
} from "../render/scatter";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

const NEIGHBOR_COLOR = classColor(0);
const VISITED_COLOR = classColor(1);
const QUERY_COLOR = classColor(3);
const VISITED_LEAF_STYLE = { fill: VISITED_COLOR, fillOpacity: 0.25, ariaDescription: "visited" };
const SEARCH_LEGEND = [
  { label: "query", color: QUERY_COLOR },
  { label: "neighbor", color: NEIGHBOR_COLOR },
  { label: "visited leaf", color: VISITED_COLOR },
];

/** The options of `kdTreePlot` and `ballTreePlot`. */
export interface TreePlotOptions extends PictureOptions {
  /** A point to search for. The leaves that the search visits are shaded, and lines connect it to its neighbors. */
  readonly query?: Vector;
  /** The number of neighbors to search for. Default: 5. */
  readonly k?: number;
  /** The maximum number of points in a leaf. Default: 8. */
  readonly leafSize?: number;
}

/** What differs between the plots of the two trees. */
interface TreeRenderer<Tree> {
  readonly owner: string;
  readonly ariaLabel: string;
  readonly TreeClass: new (points: Points, options: { leafSize: number }) => Tree;
  createNodeMarks(tree: Tree, visitedNodes: Set<number>, extent: Extent, width: number): Plot.Markish;
}

function createSearchMarks(points: Matrix, query: Vector, { ids }: Trace): Plot.Markish {
  const [x, y] = Array.from(query);
  const neighbors = Array.from(ids, (id) => rowOf(points, id));
  return [
    Plot.link(neighbors, { x1: x, y1: y, x2: (point) => point[0], y2: (point) => point[1], stroke: TEXT_COLOR }),
    createDots(takeRows(points, ids), NEIGHBOR_COLOR),
    Plot.dot([[x, y]], { symbol: "star", r: 5, fill: QUERY_COLOR, stroke: "white", strokeWidth: 0.8 }),
  ];
}

function renderTree<Tree extends KdTree | BallTree>(
  points: Points,
  options: TreePlotOptions,
  { owner, ariaLabel, TreeClass, createNodeMarks }: TreeRenderer<Tree>,
): string {
  const width = resolveWidth(owner, options, ["query", "k", "leafSize"]);
  const { query, k = 5, leafSize = 8 } = options;
  if (query !== undefined) checkVector("query", query, 2);
  const matrix = validatePoints2d(points);
  const tree = new TreeClass(matrix, { leafSize });
  const trace = query && tree.trace(query, k);
  const extent = computeExtent(matrix, true);
  const marks = [
    createNodeMarks(tree, new Set(trace?.visited), extent, width),
    createDots(matrix, MUTED_COLOR),
    query && trace && createSearchMarks(matrix, query, trace),
  ];
  const caption = trace && `${trace.distanceCount} distances for ${matrix.rows} points`;
  const legendEntries = trace && SEARCH_LEGEND;
  return renderSvg(ariaLabel, createFramedPlot(extent, marks, { width, caption, legendEntries }));
}

function createCellMarks(tree: KdTree, visitedNodes: Set<number>, { x, y }: Extent): Plot.Markish {
  const leaves = tree.nodes().flatMap(({ children, bounds: { min, max } }, node) => {
    const [x1, x2] = [Math.max(min[0], x[0]), Math.min(max[0], x[1])];
    const [y1, y2] = [Math.max(min[1], y[0]), Math.min(max[1], y[1])];
    return children ? [] : [{ node, x1, x2, y1, y2 }];
  });
  const channels = { x1: "x1", x2: "x2", y1: "y1", y2: "y2" };
  const visitedLeaves = leaves.filter(({ node }) => visitedNodes.has(node));
  return [
    Plot.rect(visitedLeaves, { ...channels, ...VISITED_LEAF_STYLE }),
    Plot.rect(leaves, { ...channels, fill: "none", stroke: MUTED_COLOR, strokeWidth: 0.8 }),
  ];
}

function createBallMarks(tree: BallTree, visitedNodes: Set<number>, { x, y }: Extent, width: number): Plot.Markish {
  const pixelsPerUnit = getFrameSize(width, { y }) / (x[1] - x[0]);
  const balls = tree.nodes().flatMap(({ center, radius = 0, children }, node) => {
    const state = { isLeaf: !children, isVisited: visitedNodes.has(node) };
    return center ? [{ x: center[0], y: center[1], r: radius * pixelsPerUnit, ...state }] : [];
  });
  const createCircles = (isLeaf: boolean, isVisited: boolean, style: Plot.DotOptions): Plot.Markish =>
    Plot.dot(
      balls.filter((ball) => ball.isLeaf === isLeaf && ball.isVisited === isVisited),
      { x: "x", y: "y", r: { value: "r", scale: null }, strokeWidth: 0.8, clip: true, ...style },
    );
  return [
    createCircles(true, false, { stroke: MUTED_COLOR }),
    createCircles(false, true, { stroke: VISITED_COLOR, strokeDasharray: "4 3" }),
    createCircles(true, true, { stroke: VISITED_COLOR, ...VISITED_LEAF_STYLE }),
  ];
}

/** Returns the leaf cells of a k-d tree on two-dimensional points as SVG. */
export function kdTreePlot(points: Points, options: TreePlotOptions = {}): string {
  return renderTree(points, options, {
    owner: "kdTreePlot",
    ariaLabel: "k-d tree cells",
    TreeClass: KdTree,
    createNodeMarks: createCellMarks,
  });
}

/** Returns the leaves of a ball tree on two-dimensional points as SVG. Visited internal nodes are dashed. */
export function ballTreePlot(points: Points, options: TreePlotOptions = {}): string {
  return renderTree(points, options, {
    owner: "ballTreePlot",
    ariaLabel: "Ball tree circles",
    TreeClass: BallTree,
    createNodeMarks: createBallMarks,
  });
}
