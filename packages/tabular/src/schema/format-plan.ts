// The English description of a column's plan.
import { formatCount } from "../format-number";
import type { OptionChoice } from "../options";
import { type ColumnPlan, type ExclusionReason, MAX_CATEGORY_COUNT } from "./infer-column";

/** The description of each reason to exclude a column. */
export const EXCLUSION_DESCRIPTIONS: Record<ExclusionReason, string> = {
  ignored: "left out, as asked",
  group: "left out: it groups the folds",
  empty: "left out: it is empty",
  constant: "left out: it has only one value",
  "row-number": "left out: a row number",
  identifier: "left out: an identifier",
  "free-text": "left out: an identifier or free text",
};

/** Describes what training does with a column, when missing numbers are imputed by `impute`. */
export function formatColumnPlan(plan: ColumnPlan, impute: OptionChoice<"impute">): string {
  if (plan.type === "excluded") return EXCLUSION_DESCRIPTIONS[plan.reason];
  const emptyCells = plan.missingCount > 0 && formatCount(plan.missingCount, "empty cell");
  if (plan.type !== "category")
    return `${plan.type === "date" ? "date, as days" : "number"}${emptyCells ? `; the ${impute} fills ${emptyCells}` : ""}`;
  const limit = plan.categoryCount > MAX_CATEGORY_COUNT ? `, the ${MAX_CATEGORY_COUNT} most frequent kept` : "";
  return `${formatCount(plan.categoryCount, "category", "categories")}${limit}${emptyCells ? `, and one for ${emptyCells}` : ""}`;
}
