// The lower bounds by which a search prunes subtrees. A bound is a reduced distance: the squared distance in the
// Euclidean norm, and the distance in other norms. Overflow may make a bound NaN, which prunes nothing.
import { CHEBYSHEV, EUCLIDEAN, FLOAT64, NO_FORMULA } from "../shared/constants";
import { CUSTOM_METRIC_TOLERANCE, NODE_CELL, NODE_CENTERS, NODE_MAXIMA, NODE_MINIMA, NODE_RADII } from "./constants";
import { sumFour, sums01 } from "../shared/formulas";
import { dimension, computeNormDistances, norm } from "./layout";

/** Returns the distances from a coordinate to two ranges. They are negative inside a range. */
@inline
function computeRangeDistances(coordinate: v128, minima: v128, maxima: v128): v128 {
  return f64x2.pmax(f64x2.sub(minima, coordinate), f64x2.sub(coordinate, maxima));
}

/** Returns 1 if a k-d node's right child is the nearer to a coordinate on its axis, else 0. */
@inline
export function getNearerKdChild(node: usize, coordinate: f64): i32 {
  return (coordinate - load<f64>(node, NODE_MAXIMA) > load<f64>(node, NODE_MINIMA + 8) - coordinate) as i32;
}

/**
 * Returns what each child of a k-d node adds to the node's bound. That bound is the sum over the axes of the reduced
 * distance from the query to the cell. A child's cell is narrower on one axis only, so only that axis's term is
 * replaced. The new term is at least the old one, so the subtraction rounds by at most 2⁻⁵³ of the child's bound. The
 * Chebyshev norm takes a maximum instead of a sum, and the result is the new term.
 */
@inline
export function computeKdBoundIncrements(isSquared: bool, node: usize, coordinate: f64): v128 {
  const zero = f64x2.splat(0);
  const coordinates = f64x2.splat(coordinate);
  const differences = f64x2.pmax(
    computeRangeDistances(coordinates, v128.load(node, NODE_MINIMA), v128.load(node, NODE_MAXIMA)),
    zero,
  );
  if (!isSquared && norm === CHEBYSHEV) return differences;
  const cellDistances = f64x2.pmax(
    computeRangeDistances(coordinates, v128.load64_splat(node, NODE_CELL), v128.load64_splat(node, NODE_CELL + 8)),
    zero,
  );
  return isSquared
    ? f64x2.sub(f64x2.mul(differences, differences), f64x2.mul(cellDistances, cellDistances))
    : f64x2.sub(differences, cellDistances);
}

/** Returns a child's bound, from its parent's and its lane of `computeKdBoundIncrements` or `computeBallBounds`. */
@inline
export function computeChildBound(isBall: bool, isSquared: bool, bound: f64, childTerm: f64): f64 {
  if (isBall || (!isSquared && norm === CHEBYSHEV))
    return f64x2.extract_lane(f64x2.pmax(f64x2.splat(bound), f64x2.splat(childTerm)), 0);
  return bound + childTerm;
}

/** Returns the distances from a query to the centers of a ball node's children. `output` must hold four float64. */
@inline
export function computeCenterDistances(isSquared: bool, node: usize, query: usize, output: usize): v128 {
  const left = node + NODE_CENTERS;
  if (isSquared) {
    const right = left + (dimension << 3);
    sumFour(EUCLIDEAN, FLOAT64, query, dimension, left, right, left, right);
    return f64x2.sqrt(sums01);
  }
  computeNormDistances(query, left, FLOAT64, 2, output);
  return v128.load(output);
}

/**
 * Returns 1 if the right child is searched first, else 0. Half the radius is subtracted from the distance: with none, a
 * large ball is last even when it contains the query, and with all of it, a large ball is first too often.
 */
@inline
export function getNearerBall(node: usize, distances: v128): i32 {
  const differences = f64x2.sub(distances, f64x2.mul(v128.load(node, NODE_RADII), f64x2.splat(0.5)));
  return (f64x2.extract_lane(differences, 1) < f64x2.extract_lane(differences, 0)) as i32;
}

/**
 * Returns the bounds of a ball node's children: every row in a ball is at least the center's distance minus the radius
 * away.
 */
@inline
export function computeBallBounds(isSquared: bool, node: usize, distances: v128): v128 {
  const radii = v128.load(node, NODE_RADII);
  const relativeTolerance = norm === NO_FORMULA ? CUSTOM_METRIC_TOLERANCE : f64.EPSILON * (dimension + 8);
  const tolerance = f64x2.mul(f64x2.add(distances, radii), f64x2.splat(relativeTolerance));
  // `pmax` returns its first operand if the second is NaN, which an infinite distance causes.
  const differences = f64x2.pmax(f64x2.splat(0), f64x2.sub(f64x2.sub(distances, radii), tolerance));
  return isSquared ? f64x2.mul(differences, differences) : differences;
}
