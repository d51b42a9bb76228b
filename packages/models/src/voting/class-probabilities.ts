// The classes of each output of a classifier, and their probabilities.
import { createMatrix, type Label, type Matrix } from "@knnkit/core";
import { createRange } from "../neighbors/rows";
import { type EncodedLabelRows, type EncodedLabels, isEncodedLabels, sortClasses } from "../targets";
import type { VotingOptions } from "./options";
import type { NeighborhoodConsumer } from "./predict";
import { VoteCounter } from "./vote-counter";

/** The targets of a classifier. */
export type ClassTargets = EncodedLabels | EncodedLabelRows;

/** The columns of the probabilities: the classes of each output in ascending order, one output after another. */
export interface ClassColumns {
  readonly classesByOutput: readonly (readonly Label[])[];
  /** The column of each vote key: see training-set.ts. It has at least one entry for each column. */
  readonly columnByKey: Uint32Array;
}

/** A single output is cached under its labels, to which `partialFit` appends, and several under their targets. */
const columnCache = /* @__PURE__ */ new WeakMap<object, ClassColumns>();

function listClassColumns(targets: ClassTargets): ClassColumns {
  const { labels, codes: ranks } = sortClasses({
    labels: targets.labels,
    codes: createRange(0, targets.labels.length),
  });
  if (isEncodedLabels(targets)) return { classesByOutput: [labels], columnByKey: ranks };
  const { data, cols } = targets;
  const columnByKey = new Uint32Array(labels.length * cols);
  let columnCount = 0;
  const classesByOutput = Array.from({ length: cols }, (_, output) => {
    const distinctCodes = new Set<number>();
    for (let i = output; i < data.length; i += cols) distinctCodes.add(data[i]);
    const codes = [...distinctCodes].sort((a, b) => ranks[a] - ranks[b]);
    for (const code of codes) columnByKey[code * cols + output] = columnCount++;
    return Object.freeze(codes.map((code) => targets.labels[code]));
  });
  return { classesByOutput: Object.freeze(classesByOutput), columnByKey };
}

/** The columns of the classes of `targets`. */
export function getClassColumns(targets: ClassTargets): ClassColumns {
  const isSingle = isEncodedLabels(targets);
  const cacheKey = isSingle ? targets.labels : targets;
  let columns = columnCache.get(cacheKey);
  if (!columns || (isSingle && columns.columnByKey.length !== targets.labels.length)) {
    columns = listClassColumns(targets);
    columnCache.set(cacheKey, columns);
  }
  return columns;
}

/** Creates a matrix of probabilities for each output, and the consumer that fills in the rows of `queryCount` queries. */
export function createProbabilityCollector(
  targets: ClassTargets,
  queryCount: number,
  k: number,
  options: VotingOptions,
): { matrices: Matrix<Float64Array>[]; consume: NeighborhoodConsumer } {
  const { classesByOutput, columnByKey } = getClassColumns(targets);
  const matrices = classesByOutput.map(({ length }) => createMatrix(queryCount, length));
  const scores = new Float64Array(columnByKey.length);
  const fallbackCodes = new Uint32Array(matrices.length);
  let fallbackColumns: number[] | undefined;

  const writeFallback = (counter: VoteCounter, query: number): void => {
    counter.writePrediction(fallbackCodes, 0);
    fallbackColumns ??= classesByOutput.map((classes, output) =>
      classes.indexOf(targets.labels[fallbackCodes[output]] ?? options.fallback),
    );
    fallbackColumns.forEach((column, output) => {
      if (column >= 0) matrices[output].data[query * matrices[output].cols + column] = 1;
    });
  };
  const writeOutputs = (counter: VoteCounter, query: number): void => {
    counter.writeScores(scores.fill(0), 0, columnByKey);
    let start = 0;
    for (const { data, cols } of matrices) {
      const total = scores.subarray(start, start + cols).reduce((sum, score) => sum + score);
      for (let j = 0; j < cols; j++) data[query * cols + j] = scores[start++] / total;
    }
  };
  const consume: NeighborhoodConsumer = (neighborhood) => {
    const counter = new VoteCounter(neighborhood, options);
    const [{ data, cols }] = matrices;
    return (query) => {
      counter.start(query);
      counter.count(k);
      if (neighborhood.levelCount === 0) writeFallback(counter, query);
      else if (matrices.length > 1) writeOutputs(counter, query);
      else counter.writeProbabilities(data, query * cols, columnByKey);
    };
  };
  return { matrices, consume };
}
