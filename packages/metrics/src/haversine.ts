// Great-circle distance is searched by the chord through the unit sphere, 2 sin(distance / 2R).
import type { Matrix, Vector } from "@knnkit/core";
import { createDimensionError, createValueError } from "@knnkit/core/internal";
import { EUCLIDEAN, NO_FORMULA } from "@knnkit/kernels";
import { loadTrigonometry } from "./generated/math";
import { defineMetric, type Metric, type MetricTransform } from "./metric";

/** The mean radius of the Earth, in kilometers. */
const EARTH_RADIUS = 6371.0088;
const RADIANS_PER_DEGREE = 0.017453292519943295;
/** Over ten times the rounding in a chord, from the formula and the transform together. It is 0.6 µm on the ground. */
const CHORD_TOLERANCE = 1e-13;

// Math's own functions may give different bits on different engines, so they serve here only for bounds.
let trigonometry: ReturnType<typeof loadTrigonometry> | undefined;

function computeDistance(a: Vector, b: Vector): number {
  trigonometry ??= loadTrigonometry();
  const { sind, cosd, asin } = trigonometry;
  const latitudeSine = sind((a[0] - b[0]) / 2);
  const longitudeSine = sind((a[1] - b[1]) / 2);
  const squaredHalfChord = latitudeSine * latitudeSine + cosd(a[0]) * cosd(b[0]) * longitudeSine * longitudeSine;
  return 2 * EARTH_RADIUS * asin(Math.sqrt(Math.min(squaredHalfChord, 1)));
}

function validatePoints({ data, rows, cols }: Matrix, parameter: string): void {
  if (cols !== 2) throw createDimensionError({ parameter }, 2, cols);
  for (let index = 0; index < 2 * rows; index++) {
    const column = index & 1;
    if (Math.abs(data[index]) <= (column ? 360 : 90)) continue;
    const expectation = column ? "a longitude in −360..360 degrees" : "a latitude in −90..90 degrees";
    throw createValueError({ parameter, row: index >> 1, column }, expectation, data[index], "number");
  }
}

function createTransform(): MetricTransform {
  return {
    norm: EUCLIDEAN,
    cols: 3,
    preservesOrder: true,
    map({ source, target, count }): void {
      for (let i = 0; i < count; i++) {
        const latitude = source[2 * i] * RADIANS_PER_DEGREE;
        const longitude = source[2 * i + 1] * RADIANS_PER_DEGREE;
        const latitudeCosine = Math.cos(latitude);
        target[3 * i] = latitudeCosine * Math.cos(longitude);
        target[3 * i + 1] = latitudeCosine * Math.sin(longitude);
        target[3 * i + 2] = Math.sin(latitude);
      }
    },
    computeSearchRadius: (distance) =>
      2 * Math.sin(Math.min(distance / (2 * EARTH_RADIUS), Math.PI / 2)) + CHORD_TOLERANCE,
  };
}

/** The great-circle distance in kilometers between two [latitude, longitude] pairs in degrees. */
export const haversine: Metric = /* @__PURE__ */ defineMetric({
  spec: { name: "haversine" },
  distance: computeDistance,
  formula: NO_FORMULA,
  validatePoints,
  createTransform,
});
