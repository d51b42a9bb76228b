// How rows are held out, and why.
import { formatValue } from "@knnkit/core/internal";
import { formatCount } from "../format-number";
import type { OptionChoice } from "../options";

const REASON_DESCRIPTIONS = {
  option: "as specified",
  "independent-rows": "because no repeated entity, copies or time order were found",
  "repeated-entity": "because it identifies an entity with several rows",
  "copied-rows": "because rows repeat more often than chance explains",
  "sorted-by-time": "because the rows are sorted by it",
  "serial-correlation": "because rows that are close in time have similar targets",
};

/** The reasons for a validation method. */
export const VALIDATION_REASONS = Object.keys(REASON_DESCRIPTIONS) as ValidationPlan["reason"][];

/** How rows are held out for tuning and scoring. */
export interface ValidationPlan {
  /** "shuffled" holds out random rows, "grouped" whole groups, and "time" the rows after those that it trains on. */
  readonly method: OptionChoice<"validation">;
  /** Why: "option" if the caller chose it, and otherwise what was detected. */
  readonly reason: keyof typeof REASON_DESCRIPTIONS;
  /** The column that gives the groups or the times, if one does. */
  readonly column?: string;
}

/** Describes the method of `plan` and its reason. */
export function formatValidationPlan({ method, reason, column }: ValidationPlan): string {
  const name = column === undefined ? undefined : formatValue(column);
  const methods = {
    shuffled: "shuffled rows",
    grouped: `${name ? `the rows of each ${name}` : "copies of a row"} held out together`,
    time: `forward in time by ${name ?? "row order"}`,
  };
  return `${methods[method]}, ${REASON_DESCRIPTIONS[reason]}`;
}

/** Describes how the scored rows were kept from tuning. */
export function formatScoring(scoring: OptionChoice<"scoring">, scoredRowCount: number): string {
  return scoring === "nested"
    ? "nested cross-validation"
    : `${formatCount(scoredRowCount, "row")} held out from tuning`;
}
