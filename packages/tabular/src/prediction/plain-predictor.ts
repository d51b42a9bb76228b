// Plain k-NN on parsed rows: a fitted encoder, an index of the encoded training rows, and their vote, in which all rows at
// the k-th distance share the remaining votes.
import type { Label, Matrix, Task } from "@knnkit/core";
import type { NeighborIndex } from "@knnkit/indexes";
import { createIndex } from "@knnkit/indexes/exact";
import { type Pipeline, pipeline, type Step, type VotingNeighbor } from "@knnkit/models";
import { NeighborPredictor, type PredictionRequest, type PredictionResult } from "@knnkit/models/internal";
import type { ExecutionOptions, OptionChoice } from "../options";
import type { FeatureRow } from "../schema/features";
import type { TrainingSet } from "../schema/training-set";
import type { OutputRequest, PredictorDescription, PredictorOutputs, TablePredictor } from "./table-predictor";

/** How the neighbors vote. */
export interface VotingParameters {
  readonly k: number;
  readonly weights: OptionChoice<"weights">;
  readonly classWeights?: "balanced";
}

/** All that `PlainPredictor.fit` needs besides the rows. */
export interface Hyperparameters {
  /** The transformers that encode a `FeatureRow`, not yet fitted. */
  readonly steps: readonly Step[];
  readonly metric: OptionChoice<"metric">;
  readonly voting: VotingParameters;
}

/** Predicts feature rows. One search gives the predictions, their votes and their neighbors. */
export class PlainPredictor implements TablePredictor {
  readonly classes: readonly Label[];
  readonly description: PredictorDescription;
  private readonly neighborPredictor: NeighborPredictor;

  constructor(
    task: Task,
    readonly encoder: Pipeline,
    readonly index: NeighborIndex,
    readonly targets: readonly Label[],
    readonly voting: VotingParameters,
  ) {
    const { k, weights, classWeights } = voting;
    this.neighborPredictor = new NeighborPredictor(task, targets, { weights, classWeights });
    this.classes = this.neighborPredictor.classes;
    this.description = { k, weights, metric: index.metric.name as OptionChoice<"metric"> };
  }

  /** Fits the encoder, and indexes the encoded rows. */
  static fit({ task, rows, targets }: TrainingSet, { steps, metric, voting }: Hyperparameters): PlainPredictor {
    const encoder = pipeline(...steps).fit(rows as never, targets, { task }) as unknown as Pipeline;
    const index = createIndex(encoder.transform(rows) as Matrix, { metric });
    return new PlainPredictor(task, encoder, index, targets, voting);
  }

  encodeRows(rows: readonly FeatureRow[]): Matrix {
    return this.encoder.transform(rows) as Matrix;
  }

  predictRows(rows: readonly FeatureRow[], request: OutputRequest): PredictorOutputs {
    return this.toOutputs(
      this.neighborPredictor.predict(this.index, this.encodeRows(rows), this.toRequest(request)),
      request,
    );
  }

  async predictRowsAsync(
    rows: readonly FeatureRow[],
    request: OutputRequest,
    { pool, signal }: ExecutionOptions,
  ): Promise<PredictorOutputs> {
    const points = this.encodeRows(rows);
    const result = await this.neighborPredictor.predictAsync(this.index, points, this.toRequest(request), {
      pool,
      signal,
    });
    return this.toOutputs(result, request);
  }

  private toRequest({
    includeVotes,
    includeSpreads,
    maxNeighborCount = 0,
  }: OutputRequest): PredictionRequest & { k: number } {
    const { k } = this.voting;
    return {
      k,
      includeClassProbabilities: includeVotes,
      maxNeighborCount: Math.max(maxNeighborCount, includeSpreads ? k : 1),
    };
  }

  private toOutputs(result: PredictionResult, { includeSpreads }: OutputRequest): PredictorOutputs {
    const { predictions, probabilities: shares, classProbabilities: votes, neighbors = [] } = result;
    const nearestDistances = Float64Array.from(neighbors, ([{ distance }]) => distance);
    const computeSpread = (list: VotingNeighbor[], row: number): number => {
      let [sum, totalShare] = [0, 0];
      for (const { id, share } of list.slice(0, this.voting.k)) {
        sum += share * ((this.targets[id] as number) - (predictions[row] as number)) ** 2;
        totalShare += share;
      }
      return Math.sqrt(sum / totalShare);
    };
    const spreads = includeSpreads && !shares ? Float64Array.from(neighbors, computeSpread) : undefined;
    return { predictions, nearestDistances, shares, votes, spreads, neighbors };
  }
}
