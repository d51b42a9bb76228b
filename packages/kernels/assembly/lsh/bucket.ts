// The hash function. A cross-polytope's vertices lie on the axes, and a point hashes to the nearest one. A table's bucket
// is a pair of vertices, from two differently rotated polytopes.
import { axisCount, getMaxLane } from "./layout";

/** The low bits of a projection that are replaced with its vertex, so that one maximum finds both. */
const VERTEX_MASK = 1023;

/** The nearest vertex of a cross-polytope: twice the axis of the largest projection, plus 1 if that is negative. */
@inline
function findNearestVertex(projections: usize): i32 {
  const magnitudeMask = i32x4.splat(i32.MAX_VALUE & ~VERTEX_MASK);
  let vertices = i32x4(0, 2, 4, 6);
  let maxima = i32x4.splat(0);
  for (let address = projections, end = projections + (axisCount << 2); address < end; address += 16) {
    maxima = i32x4.max_s(maxima, v128.or(v128.and(v128.load(address), magnitudeMask), vertices));
    vertices = i32x4.add(vertices, i32x4.splat(8));
  }
  const vertex = getMaxLane(maxima) & VERTEX_MASK;
  return vertex + (load<u32>(projections + (vertex << 1)) >>> 31);
}

/** A point's bucket in a table, from its projections on all the polytopes. */
@inline
export function computeBucket(polytopeProjections: usize, table: i32): i32 {
  const projections = polytopeProjections + ((table * axisCount) << 3);
  return findNearestVertex(projections) * 2 * axisCount + findNearestVertex(projections + (axisCount << 2));
}
