// Counts the votes of a `Neighborhood`. The levels before the k-th row count in full. The rows of the boundary level,
// which holds the k-th row, share the remaining votes equally. Counting continues from one k to the next larger one, so
// thirty values of k cost little more than the largest.
import type { Label } from "@knnkit/core";
import { compareLabels, createRangeError, formatValue } from "@knnkit/core/internal";
import { type EncodedPredictions, isEncodedLabels } from "../targets";
import type { Neighborhood } from "./neighborhood";
import { MOST_FREQUENT, type VotingOptions } from "./options";
import { ALL_POINTS } from "./training-set";
import { computeCustomWeight, computeGaussianWeight, computeInverseWeight } from "./weights";

/** The predicted class code of a query without neighbors. */
export const NO_CLASS = 0x3fffffff;

/** The running totals of one query at a time, under one set of options. */
export class VoteCounter {
  /** The number of levels that count in full. It is also the index of the boundary level. */
  fullLevelCount = 0;
  /** The votes that remain for the boundary level, or 0 if there is none. */
  remainingVoteCount = 0;
  /** The rows of the boundary level, or 1 if there is none. Totals are compared times this, which keeps counts integral. */
  boundaryRowCount = 1;
  /** The distance weight of each counted level. */
  readonly levelWeights: number[] = [];
  /** Undefined in regression. */
  private readonly labels: readonly Label[] | undefined;
  private readonly outputCount: number;
  private readonly isBalanced: boolean;
  private readonly isUniform: boolean;
  /** Whether σ is the k-th distance, so that each k needs a count of its own. */
  private readonly hasAdaptiveSigma: boolean;
  private sigma: number;
  /** By key: the total of the full levels. It is valid if `firstLevels` is at least `levelBase`. */
  private readonly totals: Float64Array;
  /** By key: `levelBase` + the index of its nearest level. The base grows with each count, which spares clearing. */
  private readonly firstLevels: Float64Array;
  private levelBase = 1;
  private leader = NO_CLASS;
  private leaderScore = 0;
  private query = 0;
  private fallbackKeys: number[] | undefined = undefined;

  constructor(
    private readonly neighborhood: Neighborhood,
    private readonly options: VotingOptions,
  ) {
    const { targets } = neighborhood.trainingSet;
    this.labels = "labels" in targets ? targets.labels : undefined;
    this.outputCount = isEncodedLabels(targets) ? 1 : targets.cols;
    this.isBalanced = this.labels !== undefined && options.classWeights === "balanced";
    this.isUniform = (options.weights ?? "uniform") === "uniform";
    this.sigma = options.sigma ?? options.radius ?? Number.NaN;
    this.hasAdaptiveSigma = options.weights === "gaussian" && Number.isNaN(this.sigma);
    this.totals = new Float64Array(this.labels ? this.labels.length * this.outputCount : this.outputCount + 1);
    this.firstLevels = new Float64Array(this.totals.length);
  }

  /** Starts on the levels that the neighborhood now holds. `query` is the row that errors name. */
  start(query: number): void {
    this.query = query;
    this.levelBase += this.fullLevelCount + 1;
    this.fullLevelCount = 0;
    this.leader = NO_CLASS;
    this.leaderScore = 0;
    if (this.neighborhood.levelCount === 0 && this.options.fallback === undefined) this.throwNoNeighbors();
  }

  /** Counts the votes of the `k` nearest rows. Calls after one `start` must have ascending `k`. */
  count(k: number): void {
    const { levelCount, rowOffsets, distances } = this.neighborhood;
    if (this.hasAdaptiveSigma && levelCount > 0) {
      let lastLevel = 0;
      while (lastLevel + 1 < levelCount && rowOffsets[lastLevel + 1] < k) lastLevel++;
      this.sigma = distances[lastLevel];
      this.start(this.query);
    }
    let level = this.fullLevelCount;
    for (; level < levelCount && rowOffsets[level + 1] <= k; level++) this.addFullLevel(level);
    this.fullLevelCount = level;
    const hasBoundary = level < levelCount && rowOffsets[level] < k;
    this.remainingVoteCount = hasBoundary ? k - rowOffsets[level] : 0;
    this.boundaryRowCount = hasBoundary ? rowOffsets[level + 1] - rowOffsets[level] : 1;
    if (hasBoundary) this.levelWeights[level] = this.computeLevelWeight(level);
    if (typeof this.options.weights === "function" && levelCount > 0)
      this.checkTotalWeight(level + Number(hasBoundary));
  }

  /** Writes the class code or the weighted means to row `row` of `predictions`. */
  writePrediction(predictions: EncodedPredictions, row: number): void {
    const { outputCount } = this;
    if (this.labels) {
      if (outputCount > 1 || this.neighborhood.levelCount === 0)
        this.writeOutputWinners(predictions, row * outputCount);
      else predictions[row] = this.remainingVoteCount === 0 ? this.leader : this.findWinnerWithBoundary();
      return;
    }
    for (let output = 0; output < outputCount; output++) {
      predictions[row * outputCount + output] =
        this.neighborhood.levelCount > 0
          ? this.getOutputTotal(output) / this.getOutputTotal(outputCount)
          : Number(this.options.fallback);
    }
  }

  /** Writes a multiple of each class's votes to `scores[offset + columns[key]]`, all of which must be 0. */
  writeScores(scores: Float64Array, offset: number, columns: Uint32Array): void {
    const { keys, values, termOffsets } = this.neighborhood;
    const level = this.fullLevelCount;
    const termEnd = termOffsets[level + Number(this.remainingVoteCount > 0)];
    for (let term = 0; term < termEnd; term++) {
      scores[offset + columns[keys[term]]] = this.getScaledScore(
        keys[term],
        term < termOffsets[level] ? 0 : values[term],
      );
    }
  }

  /** Like `writeScores`, for one output, and divided by their sum. */
  writeProbabilities(probabilities: Float64Array, offset: number, columns: Uint32Array): void {
    this.writeScores(probabilities, offset, columns);
    const end = offset + columns.length;
    let total = 0;
    for (let i = offset; i < end; i++) total += probabilities[i];
    if (total > 0) for (let i = offset; i < end; i++) probabilities[i] /= total;
  }

  /** `weight`, divided by the size of class `code` if classes are balanced. */
  applyClassWeight(code: number, weight: number): number {
    return this.isBalanced ? weight / this.neighborhood.getClassSize(code) : weight;
  }

  private computeLevelWeight(level: number): number {
    if (this.isUniform || this.neighborhood.isFeatureless) return 1;
    const { distances } = this.neighborhood;
    const { weights, epsilon = 0 } = this.options;
    if (typeof weights === "function") return computeCustomWeight(weights, distances[level]);
    if (distances[0] < 0)
      this.throwInvalidWeights(`${formatValue(weights)} weights need distances of at least 0; got ${distances[0]}`);
    return weights === "distance"
      ? computeInverseWeight(distances[level], distances[0], epsilon)
      : computeGaussianWeight(distances[level], distances[0], this.sigma);
  }

  private addFullLevel(level: number): void {
    const { totals, firstLevels, levelBase } = this;
    const { keys, values, termOffsets } = this.neighborhood;
    const weight = this.computeLevelWeight(level);
    this.levelWeights[level] = weight;
    for (let term = termOffsets[level], end = termOffsets[level + 1]; term < end; term++) {
      const key = keys[term];
      let total = weight * values[term];
      if (firstLevels[key] >= levelBase) total += totals[key];
      else firstLevels[key] = levelBase + level;
      totals[key] = total;
      if (!this.labels) continue;
      const score = this.applyClassWeight(key, total);
      if (score > this.leaderScore || (score === this.leaderScore && this.winsTie(key, this.leader))) {
        this.leader = key;
        this.leaderScore = score;
      }
    }
  }

  private getFullTotal(key: number): number {
    return this.firstLevels[key] >= this.levelBase ? this.totals[key] : 0;
  }

  /** The score of a class times `boundaryRowCount`. `boundaryValue` is the class's weight in the boundary level. */
  private getScaledScore(code: number, boundaryValue: number): number {
    const boundaryScore =
      boundaryValue && this.levelWeights[this.fullLevelCount] * boundaryValue * this.remainingVoteCount;
    return this.applyClassWeight(code, this.getFullTotal(code) * this.boundaryRowCount + boundaryScore);
  }

  private findWinnerWithBoundary(): number {
    const { keys, values, termOffsets } = this.neighborhood;
    let winner = this.leader;
    let maxScore = winner === NO_CLASS ? 0 : this.getScaledScore(winner, 0);
    for (let term = termOffsets[this.fullLevelCount]; term < termOffsets[this.fullLevelCount + 1]; term++) {
      const score = this.getScaledScore(keys[term], values[term]);
      if (score > maxScore || (score === maxScore && this.winsTie(keys[term], winner))) {
        winner = keys[term];
        maxScore = score;
      }
    }
    return winner;
  }

  /** Whether class `code` beats `rival` at an equal score. Between equally near classes the lower label wins. */
  private winsTie(code: number, rival: number): boolean {
    if (rival === NO_CLASS) return true;
    const { firstLevels, levelBase, outputCount, labels = [] } = this;
    // A class without a full level is first seen in the boundary level.
    const level = firstLevels[code] >= levelBase ? firstLevels[code] : Infinity;
    const rivalLevel = firstLevels[rival] >= levelBase ? firstLevels[rival] : Infinity;
    if (level !== rivalLevel && this.options.tieBreak !== "lowest-label") return level < rivalLevel;
    return compareLabels(labels[Math.floor(code / outputCount)], labels[Math.floor(rival / outputCount)]) < 0;
  }

  /** Writes the winning code of each output from `offset`. Without neighbors it is that of the fallback. */
  private writeOutputWinners(predictions: EncodedPredictions, offset: number): void {
    const { outputCount } = this;
    const { keys, values, termOffsets, levelCount } = this.neighborhood;
    const boundaryStart = termOffsets[this.fullLevelCount];
    const termEnd = termOffsets[this.fullLevelCount + Number(this.remainingVoteCount > 0)];
    const winners = levelCount === 0 ? this.getFallbackKeys() : new Array<number>(outputCount).fill(NO_CLASS);
    const maxScores = new Array<number>(outputCount).fill(0);
    for (let term = 0; term < termEnd; term++) {
      const output = keys[term] % outputCount;
      const score = this.getScaledScore(keys[term], term < boundaryStart ? 0 : values[term]);
      if (score > maxScores[output] || (score === maxScores[output] && this.winsTie(keys[term], winners[output]))) {
        winners[output] = keys[term];
        maxScores[output] = score;
      }
    }
    winners.forEach((key, output) => {
      predictions[offset + output] = key === NO_CLASS ? key : Math.floor(key / outputCount);
    });
  }

  /** For each output, the key of its most frequent class if that is the fallback, and otherwise `NO_CLASS`. */
  private getFallbackKeys(): number[] {
    if (this.fallbackKeys) return this.fallbackKeys;
    const { outputCount, labels = [] } = this;
    const keys = new Array<number>(outputCount).fill(NO_CLASS);
    this.fallbackKeys = keys;
    if (this.options.fallback !== MOST_FREQUENT || labels.includes(MOST_FREQUENT)) return keys;
    const getLabel = (key: number): Label => labels[Math.floor(key / outputCount)];
    const sizes = Array.from(this.neighborhood.trainingSet.getSummary(ALL_POINTS), ([key, sum]) => [
      key,
      sum.getValue(),
    ]);
    // The last key of each output remains: the largest class, and among equal ones the lowest label.
    sizes.sort((a, b) => a[1] - b[1] || compareLabels(getLabel(b[0]), getLabel(a[0])));
    for (const [key] of sizes) keys[key % outputCount] = key;
    return keys;
  }

  private getOutputTotal(key: number): number {
    if (this.remainingVoteCount === 0) return this.totals[key];
    const level = this.fullLevelCount;
    const value = this.neighborhood.values[this.neighborhood.termOffsets[level] + key];
    return (
      this.getFullTotal(key) + (this.levelWeights[level] * value * this.remainingVoteCount) / this.boundaryRowCount
    );
  }

  private checkTotalWeight(levelCount: number): void {
    const { rowOffsets } = this.neighborhood;
    let total = 0;
    for (let level = 0; level < levelCount; level++)
      total += this.levelWeights[level] * (rowOffsets[level + 1] - rowOffsets[level]);
    if (!(total > 0 && total < Infinity))
      this.throwInvalidWeights(`the weights must have a finite sum above 0; got ${total}`);
  }

  private throwInvalidWeights(problem: string): never {
    throw createRangeError("invalid-weights", ({ row }) => `among the neighbors of row ${row}, ${problem}`, {
      parameter: "weights",
      row: this.query,
    });
  }

  private throwNoNeighbors(): never {
    const { radius } = this.options;
    const advice = radius === undefined ? "" : ` within the radius ${radius}; increase radius, or set fallback`;
    throw createRangeError("no-neighbors", ({ row }) => `the index found no neighbor for row ${row}${advice}`, {
      row: this.query,
    });
  }
}
