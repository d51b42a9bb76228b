// Searches for the points in an axis-parallel box of their input coordinates.
//
// A metric with a transform has its tree over other coordinates. The tree is then searched for a box that contains the
// image of the given one, and its rows are tested.
import type { Matrix, Vector } from "@knnkit/core";
import { createDimensionError, createValueError } from "@knnkit/core/internal";
import { pushDescriptor, treeModule } from "@knnkit/kernels";
import type { SegmentEntry } from "../../segments/segment-entry";
import { TreeSegment } from "../tree/tree-segment";

/** A closed box. If it is geographic, its axes are latitude and longitude, and longitudes repeat every 360 degrees. */
export interface Box {
  readonly min: Vector;
  readonly max: Vector;
  readonly isGeographic: boolean;
}

type Interval = readonly [low: number, high: number];

const RADIANS_PER_DEGREE = Math.PI / 180;
/** Far above the rounding of a coordinate on the unit sphere. */
const SPHERE_TOLERANCE = 1e-12;
const LONGITUDE_SHIFTS = [0, 360, -360, 720, -720];

/** Validates the corners of a box for an index of `dimension` columns, or of any if that is 0. */
export function validateBox(min: Vector, max: Vector, dimension: number, isGeographic: boolean): Box {
  checkCorner("min", min, dimension || min?.length);
  checkCorner("max", max, min.length);
  for (let column = 0; column < min.length; column++) {
    if (min[column] <= max[column] || (isGeographic && column === 1)) continue;
    throw createValueError({ parameter: "max", column }, `at least min's ${min[column]}`, max[column], "number");
  }
  if (!isGeographic) return { min, max, isGeographic };
  const isWrapped = min[1] > max[1];
  const isFullCircle = !isWrapped && max[1] - min[1] >= 360;
  const [west, east] = isFullCircle ? [-360, 360] : [min[1], max[1]];
  for (const [parameter, longitude] of [
    ["min", west],
    ["max", east],
  ] as const) {
    if (Math.abs(longitude) > 360)
      throw createValueError({ parameter, column: 1 }, "a longitude in −360..360", longitude, "number");
  }
  return {
    min: [min[0], west],
    max: [max[0], isWrapped ? east + 360 * Math.ceil((west - east) / 360) : east],
    isGeographic,
  };
}

function checkCorner(parameter: string, corner: Vector, dimension: number): void {
  if (typeof corner !== "object" || typeof corner?.length !== "number")
    throw createValueError(parameter, "an array of numbers", corner);
  if (corner.length !== dimension) throw createDimensionError({ parameter }, dimension, corner.length);
  for (let column = 0; column < dimension; column++) {
    const value = corner[column];
    if (typeof value !== "number" || Number.isNaN(value))
      throw createValueError({ parameter, column }, "a number", value, "number");
  }
}

function containsRow({ min, max, isGeographic }: Box, { data, cols }: Matrix, row: number): boolean {
  for (let column = 0; column < cols; column++) {
    const value = data[row * cols + column];
    if (value >= min[column] && value <= max[column]) continue;
    const isShiftedInside = (shift: number): boolean => value + shift >= min[1] && value + shift <= max[1];
    if (!(isGeographic && column === 1 && LONGITUDE_SHIFTS.some(isShiftedInside))) return false;
  }
  return true;
}

/** The range of the cosine over an interval of degrees. */
function computeCosineRange(low: number, high: number): Interval {
  const containsAngle = (angle: number): boolean => Math.ceil((low - angle) / 360) <= (high - angle) / 360;
  const [first, last] = [Math.cos(low * RADIANS_PER_DEGREE), Math.cos(high * RADIANS_PER_DEGREE)];
  return [containsAngle(180) ? -1 : Math.min(first, last), containsAngle(0) ? 1 : Math.max(first, last)];
}

/** A box, as minima and then maxima, around the image of a geographic box on the haversine metric's unit sphere. */
function computeSphereBounds({ min, max }: Box): number[] {
  const [south, north] = [min[0], max[0]].map((latitude) => Math.min(Math.max(latitude, -90), 90));
  const [minRadius, maxRadius] = computeCosineRange(south, north);
  const scaleByRadius = ([low, high]: Interval): Interval => [
    low * (low < 0 ? maxRadius : minRadius),
    high * (high > 0 ? maxRadius : minRadius),
  ];
  const intervals = [
    scaleByRadius(computeCosineRange(min[1], max[1])),
    scaleByRadius(computeCosineRange(min[1] - 90, max[1] - 90)),
    computeCosineRange(south - 90, north - 90),
  ];
  return [...intervals.map(([low]) => low - SPHERE_TOLERANCE), ...intervals.map(([, high]) => high + SPHERE_TOLERANCE)];
}

function searchTree({ storage, layout }: TreeSegment, box: Box): Uint32Array<ArrayBuffer> {
  const { dimension, rowCount } = layout;
  return storage.block.withReadAccess((memory, blockAddress) => {
    const kernels = memory.kernels(treeModule);
    const descriptor = pushDescriptor(memory, layout.descriptor);
    const boxAddress = memory.allocate(16 * dimension);
    const list = memory.allocate(4 * (rowCount + 1));
    const scratch = memory.allocate(kernels.getIdSortScratchBytes(rowCount));
    const { f64, u32 } = memory;
    if (box.isGeographic) f64.set(computeSphereBounds(box), boxAddress / 8);
    else {
      for (let column = 0; column < dimension; column++) {
        f64[boxAddress / 8 + column] = storage.transform.map ? -Infinity : box.min[column];
        f64[boxAddress / 8 + dimension + column] = storage.transform.map ? Infinity : box.max[column];
      }
    }
    const first = list >>> 2;
    let count = kernels.searchBox(descriptor, blockAddress, boxAddress, list);
    if (storage.transform.map) {
      const [rows, end] = [storage.view(memory, blockAddress, 0, rowCount), first + count];
      count = 0;
      for (let i = first; i < end; i++) if (containsRow(box, rows, u32[i])) u32[first + count++] = u32[i];
    }
    kernels.convertRowsToSortedIds(descriptor, blockAddress, list, count, scratch);
    return u32.slice(first, first + count);
  });
}

function searchEntry(entry: SegmentEntry<Matrix>, box: Box): Uint32Array<ArrayBuffer> {
  const { segment } = entry;
  let localIds: Uint32Array<ArrayBuffer>;
  if (segment instanceof TreeSegment) localIds = searchTree(segment, box);
  else {
    // The few newest points are in no tree.
    const { points, ids } = segment.readRows(0, segment.size);
    localIds = ids.filter((_, row) => containsRow(box, points, row));
  }
  if (entry.liveBits) localIds = localIds.filter((localId) => entry.isLive(localId));
  return entry.ids || entry.firstId > 0 ? localIds.map((localId) => entry.getId(localId)) : localIds;
}

/** The ascending ids of the points in `box`. */
export function searchBox(entries: readonly SegmentEntry<Matrix>[], box: Box): Uint32Array<ArrayBuffer> {
  if (entries.length === 1) return searchEntry(entries[0], box);
  const lists = entries.map((entry) => searchEntry(entry, box));
  const ids = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const list of lists) {
    ids.set(list, offset);
    offset += list.length;
  }
  return ids;
}
