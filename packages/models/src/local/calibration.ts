// Converts class votes to probabilities, by a map with two parameters that are fitted on held-out rows.
//
// A vote v, which a local fit can make negative, becomes ((v + √(v² + 4·floor²)) / 2)^exponent, and each row is normalized.
// The map is strictly increasing and the same for all classes, so it never changes which class has the most votes.
import { checkNumber, createMatrix, type Matrix } from "@knnkit/core";

/** This much probability is spread evenly over the classes, so that none rounds to 0 or 1 at four decimals. */
const UNIFORM_MASS = 2e-4;
const FLOOR_RANGE = [1e-4, 1] as const;
const EXPONENT_RANGE = [0.05, 10] as const;
/** The search stops when its step in the logarithm of a parameter is below this. */
const MIN_STEP = 0.05;

/** The parameters of the map from votes to probabilities. */
export interface Calibration {
  /** The value to which a vote of 0 is raised. */
  readonly floor: number;
  /** Above 1 it sharpens the probabilities, and below 1 it flattens them. */
  readonly exponent: number;
}

/** The calibration that only keeps probabilities positive. */
export const DEFAULT_CALIBRATION: Calibration = { floor: 0.01, exponent: 1 };

/** Raises `vote` smoothly to a positive value. */
export function applyFloor(vote: number, floor: number): number {
  const root = Math.sqrt(vote * vote + 4 * floor * floor);
  // The second form avoids cancellation.
  return vote >= 0 ? (vote + root) / 2 : (2 * floor * floor) / (root - vote);
}

/** Returns the probabilities for `votes`, which has a column for each class. `classFactors` multiply their odds. */
export function calibrateVotes(
  { data, rows, cols }: Matrix,
  { floor, exponent }: Calibration,
  classFactors?: Float64Array,
): Matrix<Float64Array> {
  const result = createMatrix(rows, cols);
  const probabilities = result.data;
  for (let start = 0; start < data.length; start += cols) {
    let total = 0;
    for (let i = start; i < start + cols; i++) {
      probabilities[i] = applyFloor(data[i], floor) ** exponent * (classFactors ? classFactors[i - start] : 1);
      total += probabilities[i];
    }
    for (let i = start; i < start + cols; i++)
      probabilities[i] = ((1 - UNIFORM_MASS) * probabilities[i]) / total + UNIFORM_MASS / cols;
  }
  return result;
}

/** Minimizes the log loss of held-out `votes`, whose true classes are the columns `codes`, by a pattern search. */
export function fitCalibration(votes: Matrix, codes: ArrayLike<number>, rowWeights?: ArrayLike<number>): Calibration {
  const { rows, cols } = votes;
  // As in Platt's method, each outcome is smoothed by one row in all, so that few rows cannot give certainty.
  const smoothing = 1 / (rows + 1);
  function computeLoss(calibration: Calibration): number {
    const { data } = calibrateVotes(votes, calibration);
    let loss = 0;
    for (let row = 0; row < rows; row++) {
      let rowLoss = (1 - smoothing) * Math.log(data[row * cols + codes[row]]);
      for (let i = row * cols; i < (row + 1) * cols; i++) rowLoss += (smoothing / cols) * Math.log(data[i]);
      loss -= rowLoss * (rowWeights ? rowWeights[row] : 1);
    }
    return loss;
  }
  const clamp = (value: number, [min, max]: readonly [number, number]): number => Math.min(max, Math.max(min, value));
  let best = DEFAULT_CALIBRATION;
  let bestLoss = computeLoss(best);
  for (let step = 0.4; step >= MIN_STEP; ) {
    const previous = best;
    // The loss has a valley along which both parameters increase, and is less sensitive to the floor.
    for (const [floorStep, exponentStep] of [
      [4, 0],
      [0, 1],
      [3, 1],
    ]) {
      for (const sign of [1, -1]) {
        const candidate = {
          floor: clamp(best.floor * Math.exp(sign * step * floorStep), FLOOR_RANGE),
          exponent: clamp(best.exponent * Math.exp(sign * step * exponentStep), EXPONENT_RANGE),
        };
        const loss = computeLoss(candidate);
        if (!(loss < bestLoss)) continue;
        [best, bestLoss] = [candidate, loss];
        break;
      }
    }
    if (best === previous) step /= 2;
  }
  return best;
}

/** Validates and copies a saved calibration. */
export function validateCalibration({ floor, exponent }: Calibration): Calibration {
  return {
    floor: checkNumber("calibration.floor", floor, ...FLOOR_RANGE),
    exponent: checkNumber("calibration.exponent", exponent, ...EXPONENT_RANGE),
  };
}
