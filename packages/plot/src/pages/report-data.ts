import type { Label, Points, Task } from "@knnkit/core";
import type { Confusion } from "@knnkit/models";
import type { ScoresByK } from "../plots/error-curve";
import type { CalibrationCurve, RocCurve } from "../plots/probabilities";

/** The recall of one class. */
export interface ReportClass {
  /** The class. */
  readonly label: Label;
  /** The fraction of its held-out rows that were predicted correctly. */
  readonly recall: number;
  /** The number of its held-out rows. */
  readonly rows: number;
}

/** One column of the training table. */
export interface ReportColumn {
  /** The column name. */
  readonly name: string;
  /** A description of its preprocessing, or of the reason that it was excluded. */
  readonly treatment: string;
  /** Its importance, from 0 to 1. An excluded column has none. */
  readonly importance?: number;
}

/** The quality of a regression's prediction intervals on held-out rows. */
export interface ReportInterval {
  /** The requested coverage, such as 0.9. */
  readonly level: number;
  /** The fraction of rows whose interval contains the actual value. */
  readonly coverage: number;
  /** The mean width of the intervals, in the target's unit. */
  readonly meanWidth: number;
}

/** The results of one training run, as plain data. The report omits the sections whose data is absent. */
export interface ReportData {
  /** Whether the target is a class or a number. */
  readonly task: Task;
  /** The name of the target column. */
  readonly target: string;
  /** The name of the training file. */
  readonly source?: string;
  /** The number of training rows. */
  readonly rows: number;
  /** The accuracy or R² on rows that were held out from tuning. */
  readonly score: number;
  /** The standard deviation of the score between folds. */
  readonly spread?: number;
  /** The score of always predicting the majority class, or the mean. */
  readonly baseline: number;
  /** How the rows were held out, such as "nested cross-validation". */
  readonly validationDescription?: string;
  /** The mean absolute error of a regression on the held-out rows. */
  readonly meanAbsoluteError?: number;
  /** The log loss of a classification on the held-out rows. */
  readonly logLoss?: number;
  /** The area under the ROC curve of a binary classification on the held-out rows. */
  readonly auc?: number;
  /** The quality of a regression's prediction intervals. */
  readonly interval?: ReportInterval;
  /** The number of neighbors. */
  readonly k: number;
  /** The name of the vote weights. */
  readonly weights: string;
  /** The name of the metric. */
  readonly metric: string;
  /** The rest of the model's configuration, such as its scaling. */
  readonly modelDescription?: string;
  /** The recall of each class, as `classScores` returns it. */
  readonly classes?: readonly ReportClass[];
  /** The `confusionMatrix` of the held-out rows. It is drawn for up to 40 classes. */
  readonly confusion?: Confusion;
  /** The ROC curves of the held-out rows. */
  readonly roc?: readonly RocCurve[];
  /** The calibration curve of the held-out rows. */
  readonly calibration?: CalibrationCurve;
  /** The held-out predictions of a regression. Above 2,000 rows, a sample is drawn. */
  readonly predictions?: {
    /** The actual values. */
    readonly actual: ArrayLike<number>;
    /** The predicted values, in the same order. */
    readonly predicted: ArrayLike<number>;
  };
  /** The tuning scores against k, such as an element of `selectK`'s `curves`. It is drawn for two or more values of k. */
  readonly curve?: ScoresByK;
  /** The preprocessing and importance of each column. */
  readonly columns?: readonly ReportColumn[];
  /** The warnings of the run, which the report shows below the scores. */
  readonly warnings?: readonly string[];
  /** Up to about 2,000 training rows, for the PCA projection. */
  readonly sample?: {
    /** The rows after encoding and scaling. */
    readonly points: Points;
    /** Their classes or target values. */
    readonly labels: ArrayLike<Label>;
  };
}
