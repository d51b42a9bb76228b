// A ridge regression on piecewise linear functions of single features. Its prediction is one more coordinate of a row, as a
// target encoding is for a category: it places rows together whose many weak effects have the same sum.
import { createMatrix, type Matrix } from "@knnkit/core";
import { cholesky, multiplyTransposed } from "@knnkit/linalg";
import { solveInPlace } from "./triangular";

/** These are tried in order, until the error increases. */
const RIDGE_PENALTIES = [125, 25, 5, 1, 0.2];
/** The constant term is this large, so that its coefficient is almost unpenalized. */
const CONSTANT_TERM = 100;

/** A function of one feature: 0 up to `low`, rising linearly to `height` at `high`, and constant from there on. */
export interface Ramp {
  readonly feature: number;
  readonly low: number;
  readonly high: number;
  readonly height: number;
}

/** Writes the value of each ramp for one row of `features`, and then the constant term. */
export function evaluateRamps(ramps: readonly Ramp[], features: Float64Array, terms: Float64Array): void {
  for (let i = 0; i < ramps.length; i++) {
    const { feature, low, high, height } = ramps[i];
    const value = features[feature];
    terms[i] = value <= low ? 0 : value >= high ? height : (height * (value - low)) / (high - low);
  }
  terms[ramps.length] = CONSTANT_TERM;
}

/** The rows of one fold: a row of `terms` for each term and of `outputs` for each output, and a column for each row. */
export interface AdditiveFold {
  readonly terms: Matrix<Float64Array>;
  readonly outputs: Matrix<Float64Array>;
}

interface NormalEquations {
  readonly gram: Matrix<Float64Array>;
  /** A row for each output. */
  readonly products: Matrix<Float64Array>;
}

function sumMatrices(matrices: readonly Matrix[]): Matrix<Float64Array> {
  const total = createMatrix(matrices[0].rows, matrices[0].cols);
  for (const { data } of matrices) for (let i = 0; i < data.length; i++) total.data[i] += data[i];
  return total;
}

function solveRidge(equations: readonly NormalEquations[], penalty: number): Matrix<Float64Array> {
  const gram = sumMatrices(equations.map(({ gram }) => gram));
  const size = gram.cols;
  for (let i = 0; i < size; i++) gram.data[i * size + i] += penalty;
  const factor = cholesky(gram).data;
  const coefficients = sumMatrices(equations.map(({ products }) => products));
  for (let start = 0; start < coefficients.data.length; start += size)
    solveInPlace(factor, size, coefficients.data.subarray(start, start + size));
  return coefficients;
}

/** The squared error of `coefficients` on a fold, minus the squares of its outputs, which are the same for all. */
function computeError({ gram, products }: NormalEquations, coefficients: Matrix<Float64Array>): number {
  const fitted = multiplyTransposed(coefficients, gram).data;
  return coefficients.data.reduce((sum, value, i) => sum + value * (fitted[i] - 2 * products.data[i]), 0);
}

/** Fitted coefficients, each with a row for each output. */
export interface AdditiveModels {
  readonly penalty: number;
  /** For each fold, the coefficients that are fitted without it. */
  readonly foldModels: readonly Matrix<Float64Array>[];
  readonly fullModel: Matrix<Float64Array>;
}

/** Fits two or more `folds`. Without `fixedPenalty`, it selects the penalty by cross-validation. */
export function fitAdditiveModels(folds: readonly AdditiveFold[], fixedPenalty?: number): AdditiveModels {
  const equations = folds.map(({ terms, outputs }) => ({
    gram: multiplyTransposed(terms, terms),
    products: multiplyTransposed(outputs, terms),
  }));
  let best = { error: Infinity, penalty: 0, foldModels: [] as Matrix<Float64Array>[] };
  for (const penalty of fixedPenalty ? [fixedPenalty] : RIDGE_PENALTIES) {
    const foldModels = equations.map((_, fold) => solveRidge(equations.toSpliced(fold, 1), penalty));
    const error = foldModels.reduce((sum, model, fold) => sum + computeError(equations[fold], model), 0);
    if (error >= best.error) break;
    best = { error, penalty, foldModels };
  }
  return { ...best, fullModel: solveRidge(equations, best.penalty) };
}
