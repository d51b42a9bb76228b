/** The progress of a long job. */
export interface Progress {
  /** The units of work finished so far. */
  readonly done: number;
  /** The units of work in the whole job. */
  readonly total: number;
}

/** Called periodically during a long job, and once when `done` reaches `total`. */
export type OnProgress = (progress: Progress) => void;
