// Training rows that a pipeline need not keep, because its model holds them after one affine scaler.
//
// The inverse of a scaler rounds, so it alone would break the ties between old rows and new ones. But if the values have
// few decimals, and the rounding error is below a quarter of the last one, rounding to it gives back their exact bits.
import { type Matrix, type Points, sliceRows } from "@knnkit/core";
import { getTypedArrayName } from "@knnkit/core/internal";
import { AffineScaler } from "@knnkit/preprocess/internal";
import { VotingModel } from "../voting/voting-model";
import type { FlatSteps } from "./steps";

/** Float64 has no room for more decimals and the rounding error. */
export const MAX_DECIMAL_COUNT = 12;
/** The relative error of scaling and its inverse, by the precision of the scaled rows, with a margin of 4. */
const RELATIVE_ERRORS = { float32: 2 ** -21, float64: 2 ** -48 } as const;

/** The first `rowCount` rows of a pipeline's model, as its scaler took them. */
export interface ScaledRows {
  readonly rowCount: number;
  /** Each value is the nearest number to a decimal with this many digits after the point. */
  readonly decimalCount: number;
  /** Whether the scaled rows are float32, as they are for float32 and byte input. */
  readonly isFloat32: boolean;
}

function computePowerOfTen(exponent: number): number {
  return Number(`1e${exponent}`);
}

function roundValue(value: number, multiplier: number, isFloat32: boolean): number {
  const rounded = Math.floor(value * multiplier + 0.5) / multiplier;
  return isFloat32 ? Math.fround(rounded) : rounded;
}

/** The decimals that `arrays` need, or a count above the limit, and their largest magnitude. */
function measureValues(arrays: readonly ArrayLike<number>[], isFloat32: boolean): [number, number] {
  let [decimalCount, multiplier, maxMagnitude] = [0, 1, 1];
  for (const values of arrays) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (Math.abs(value) > maxMagnitude) maxMagnitude = Math.abs(value);
      while (Math.floor(value) !== value && roundValue(value, multiplier, isFloat32) !== value) {
        if (++decimalCount > MAX_DECIMAL_COUNT) return [decimalCount, Infinity];
        multiplier = computePowerOfTen(decimalCount);
      }
    }
  }
  return [decimalCount, maxMagnitude];
}

/** Whether `steps` are one affine scaler, and a model that keeps its rows unrounded. */
export function holdsScaledRows({ transformers, finalStep }: FlatSteps): boolean {
  const isAffine = transformers.length === 1 && transformers[0] instanceof AffineScaler;
  return isAffine && finalStep instanceof VotingModel && typeof finalStep.options.index !== "function";
}

/** Describes `input`, on which `steps` were just fitted, if `recoverScaledRows` can give it back exactly. */
export function describeScaledRows(steps: FlatSteps, input: Points): ScaledRows | undefined {
  if (!holdsScaledRows(steps)) return undefined;
  const arrays = "data" in input ? [input.data] : input;
  const typeName = getTypedArrayName(arrays[0]);
  if (arrays.some((values) => getTypedArrayName(values) !== typeName)) return undefined;
  const isByte = (arrays[0] as Uint8Array).BYTES_PER_ELEMENT === 1;
  const isFloat32 = isByte || typeName === "Float32Array";
  const [decimalCount, maxMagnitude] = isByte ? [0, 255] : measureValues(arrays, isFloat32);
  // The center is at most `maxMagnitude` and the spread twice that. An output range far from 0 loses further bits.
  const [low, high] = (steps.transformers[0] as { options?: { range?: number[] } }).options?.range ?? [0, 1];
  const maxError =
    RELATIVE_ERRORS[isFloat32 ? "float32" : "float64"] * maxMagnitude * (2 + 2 * Math.abs(low / (high - low)));
  if (!(maxError * computePowerOfTen(decimalCount) < 0.25 && high - low > 2 ** -64)) return undefined;
  return { rowCount: "data" in input ? input.rows : input.length, decimalCount, isFloat32 };
}

/** The input that `describeScaledRows` described, from `steps` that have not been refitted since. */
export function recoverScaledRows(steps: FlatSteps, { rowCount, decimalCount, isFloat32 }: ScaledRows): Matrix {
  const scaledRows = (steps.finalStep as unknown as VotingModel<object, never>).readTrainingRows() as Matrix;
  const scaler = steps.transformers[0] as AffineScaler<object>;
  const { data, rows, cols } = scaler.inverseTransform(sliceRows(scaledRows, 0, rowCount));
  const multiplier = computePowerOfTen(decimalCount);
  const values = new (isFloat32 ? Float32Array : Float64Array)(data.length);
  for (let i = 0; i < data.length; i++) values[i] = roundValue(data[i], multiplier, false);
  return { data: values, rows, cols };
}
