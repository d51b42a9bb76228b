// Fits the state of a voting model.
import { GroupedIndex } from "../neighbors/grouped-index";
import type { ValidatedRows } from "../neighbors/rows";
import { runSearch } from "../neighbors/search-driver";
import { computeBalancedAccuracy, computeDefaultScore } from "../scoring/scorers";
import { countActiveRows, type EncodedTargets, isEncodedLabels } from "../targets";
import { countRemainingRows, groupLeaveOneOutRows, type LeaveOneOutRows, visitLeaveOneOut } from "./leave-one-out";
import { listDefaultKs, resolveK, type VotingOptions } from "./options";
import { type IndexedTrainingSet, PredictionCollector } from "./predict";
import { TrainingSet } from "./training-set";

/** Validated training rows. */
export interface TrainingData {
  readonly rows: ValidatedRows;
  readonly targets: EncodedTargets;
  readonly sampleWeights: Float64Array | undefined;
}

/** The state of a fitted voting model. */
export interface FittedKnnState extends IndexedTrainingSet {
  /** The number of rows from which k and the covariance were last estimated. */
  readonly fittedRowCount: number;
  /** Whether a pipeline selected the k of "auto". The model's own rows would then give a biased choice. */
  readonly isKExternal: boolean;
}

/** Indexes training rows for `k` votes. `leaveOneOutRows` makes their groups the points of the index. */
export function indexTrainingData(
  { rows, targets, sampleWeights }: TrainingData,
  options: VotingOptions,
  k: number,
  leaveOneOutRows?: LeaveOneOutRows,
): IndexedTrainingSet {
  const points = GroupedIndex.build(rows, options, sampleWeights, leaveOneOutRows?.partition);
  return { points, trainingSet: new TrainingSet(targets, sampleWeights, points.groups), k };
}

/** The k for `activeRowCount` rows that arrived through `partialFit`: while they are fewer than k, all of them vote. */
export function resolveStreamingK({ k, radius }: VotingOptions, activeRowCount: number, selectedK: number): number {
  if (radius !== undefined) return activeRowCount;
  if (k === "auto") return selectedK;
  return typeof k === "number" ? Math.min(k, activeRowCount) : resolveK(k, activeRowCount);
}

/** Indexes the rows with the least k that has the best leave-one-out score. */
function indexWithBestK(data: TrainingData, options: VotingOptions): IndexedTrainingSet {
  const { rows, targets, sampleWeights } = data;
  const leaveOneOutRows = groupLeaveOneOutRows(rows);
  const ks = listDefaultKs(countRemainingRows(leaveOneOutRows, sampleWeights).reduce((a, b) => Math.min(a, b)));
  const state = indexTrainingData(data, options, ks.length, leaveOneOutRows);
  if (ks.length === 1) return state;
  const collector = new PredictionCollector(targets, rows.rows, ks, options);
  runSearch((pacing) => visitLeaveOneOut(state, leaveOneOutRows, collector.consume, pacing));
  const isActive = sampleWeights?.map(Math.sign);
  const scores = collector.predictions.map((predictions) =>
    options.classWeights === "balanced" && isEncodedLabels(targets)
      ? computeBalancedAccuracy(targets, predictions, isActive)
      : computeDefaultScore(targets, predictions, isActive),
  );
  return { ...state, k: ks[Math.max(0, scores.indexOf(Math.max(...scores)))] };
}

/** How the state is fitted. */
export interface FitMode {
  /** Whether more rows may follow. Too few rows for k or for a covariance are then not an error. */
  readonly isStreaming: boolean;
  /** The k that a pipeline selected for "auto". */
  readonly selectedK?: number;
}

/** Fits the state under validated options. */
export function fitKnnState(
  data: TrainingData,
  options: VotingOptions,
  { isStreaming, selectedK }: FitMode,
): FittedKnnState {
  const rowCount = data.rows.rows;
  const activeRowCount = countActiveRows(data.sampleWeights, rowCount);
  if (!isStreaming && typeof options.k === "number") resolveK(options.k, activeRowCount);
  const lacksCovariance = isStreaming && options.metric === "mahalanobis" && rowCount === 1;
  const searchOptions = lacksCovariance ? { ...options, metric: undefined } : options;
  const state =
    options.k === "auto" && selectedK === undefined
      ? indexWithBestK(data, searchOptions)
      : indexTrainingData(data, searchOptions, resolveStreamingK(options, activeRowCount, selectedK ?? 1));
  return { ...state, fittedRowCount: rowCount, isKExternal: selectedK !== undefined };
}
