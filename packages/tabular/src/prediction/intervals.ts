// Normalized conformal intervals (Lei et al., 2018). A row's error scale grows with the spread of its neighbors' targets and
// with its distance from them. The interval is that scale times a quantile of the held-out ratios |error| / scale, so it
// covers the stated fraction of new rows whether or not the scale is accurate.
import { checkNumber } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { computeMean } from "../arrays";

/** The candidate fractions of the mean scale that the spread, and the distance, contribute. None is 0. */
const SCALE_FRACTIONS = [0.05, 0.15, 0.3, 0.5, 0.7, 0.85];
const MIN_CONSTANT_FRACTION = 0.05;

/** What determines the width of each row's interval. */
export interface ErrorIndicators {
  readonly spreads: Float64Array;
  readonly nearestDistances: Float64Array;
}

/** The parameters of the intervals. A row's scale is `constant` + `spreadFactor` × spread + `distanceFactor` × distance. */
export interface IntervalModel {
  readonly constant: number;
  readonly spreadFactor: number;
  readonly distanceFactor: number;
  /** The held-out ratios |error| / scale, ascending. */
  readonly ratios: Float64Array;
}

function computeScales(
  model: Omit<IntervalModel, "ratios">,
  { spreads, nearestDistances }: ErrorIndicators,
): Float64Array {
  return spreads.map(
    (spread, row) => model.constant + model.spreadFactor * spread + model.distanceFactor * nearestDistances[row],
  );
}

/** Fits the scale to the absolute held-out `errors`, by the likelihood of a Laplace distribution. */
export function fitIntervalModel(errors: Float64Array, indicators: ErrorIndicators): IntervalModel {
  const [meanSpread, meanDistance] = [indicators.spreads, indicators.nearestDistances].map(computeMean);
  const candidates = SCALE_FRACTIONS.flatMap((spreadFraction) =>
    SCALE_FRACTIONS.filter((fraction) => spreadFraction + fraction < 1).map((distanceFraction) => {
      const model = {
        constant: Math.max(MIN_CONSTANT_FRACTION, 1 - spreadFraction - distanceFraction),
        spreadFactor: meanSpread > 0 ? spreadFraction / meanSpread : 0,
        distanceFactor: meanDistance > 0 ? distanceFraction / meanDistance : 0,
      };
      const scales = computeScales(model, indicators);
      const ratios = errors.map((error, row) => error / scales[row]);
      return { model: { ...model, ratios }, loss: computeMean(scales.map(Math.log)) + Math.log(computeMean(ratios)) };
    }),
  );
  const { model } = candidates.reduce((best, candidate) => (candidate.loss < best.loss ? candidate : best));
  model.ratios.sort();
  return model;
}

/** The rank, from 1, of the ratio that gives the coverage `level`. */
function computeRank({ ratios }: IntervalModel, level: number): number {
  // The tolerance keeps a product such as 10 × 0.9 from rounding up.
  return Math.max(1, Math.ceil((ratios.length + 1) * level - 1e-9));
}

/** Whether `model` has enough held-out rows to guarantee the coverage `level`. */
export function supportsLevel(model: IntervalModel, level: number): boolean {
  return computeRank(model, level) <= model.ratios.length;
}

/** Validates the option `interval` for a model whose intervals are `model`, if it has any. */
export function checkIntervalLevel(level: number, model: IntervalModel | undefined): void {
  checkNumber("interval", level, Number.MIN_VALUE, 1);
  if (model && supportsLevel(model, level)) return;
  const rowCount = model?.ratios.length ?? 0;
  throw createRangeError(
    model ? "out-of-range" : "unsupported-option",
    ({ parameter }) =>
      model
        ? `${parameter} must be at most ${rowCount}/${rowCount + 1}, because the model was calibrated on ${rowCount} rows; got ${level}`
        : `${parameter} applies only to a regression model that was trained by a release after 0.1`,
    { parameter: "interval" },
  );
}

/** Returns half the width of each row's interval, for a `level` that `model` supports. */
export function computeHalfWidths(model: IntervalModel, indicators: ErrorIndicators, level: number): Float64Array {
  const ratio = model.ratios[computeRank(model, level) - 1];
  return computeScales(model, indicators).map((scale) => ratio * scale);
}
