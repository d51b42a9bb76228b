import type { TimingOptions } from "../harness/measure";
import type { MetricName, Mode, Task } from "../harness/protocol";
import type { Report } from "../harness/report";

/** The command's workload and options. */
export interface Settings extends TimingOptions {
  readonly workload: string;
  readonly only?: readonly string[];
  /** False to run only knnkit. */
  readonly peers: boolean;
  readonly k?: number;
  readonly metric?: MetricName;
  readonly queryCount?: number;
  readonly rowCount?: number;
  readonly mode: Mode;
  readonly radius?: number;
  readonly type: Task["type"];
  readonly nested?: boolean;
  readonly target?: string;
  readonly recalls: readonly number[];
  readonly reuse?: boolean;
  readonly fallback?: boolean;
  readonly svg?: string;
}

/** A benchmark that `--job` selects. */
export type Job = (settings: Settings) => Promise<Report>;
