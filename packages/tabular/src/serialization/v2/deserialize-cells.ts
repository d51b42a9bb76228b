// Validates the saved rules by which a model parses cells.
import { checkChoice, checkInteger, MAX_COLS } from "@knnkit/core";
import { assertValidField, validateUniqueStrings } from "@knnkit/core/internal";
import { OPTION_CHOICES } from "../../options";
import type { CellConventions } from "../../schema/conventions";
import { DATE_PARTS } from "../../schema/date-parts";
import type { FeatureSource } from "../../schema/schema";
import type { SavedFeature, SavedTableModel } from "./schema";

/** Returns the source of a derived feature. */
export function deserializeSource({ source, type }: SavedFeature): FeatureSource | undefined {
  if (source === undefined) return undefined;
  const { column } = source;
  const part = checkChoice("features.source.part", source.part, [...DATE_PARTS, "hours", "element"]);
  assertValidField(type === (part === "weekday" || part === "month" ? "category" : "number"), "features.type");
  if (part !== "element") return { column, part };
  const length = checkInteger("features.source.length", source.length, 1, MAX_COLS);
  return { column, part, index: checkInteger("features.source.index", source.index, 0, length - 1), length };
}

/** Returns the conventions of the training table. */
export function deserializeConventions(saved: SavedTableModel["conventions"]): CellConventions | undefined {
  if (saved === undefined) return undefined;
  const { delimiter, decimal, dateOrder, missingValues } = saved;
  assertValidField(delimiter === undefined || typeof delimiter === "string", "conventions.delimiter");
  return {
    delimiter,
    decimal: decimal === undefined ? undefined : checkChoice("conventions.decimal", decimal, OPTION_CHOICES.decimal),
    dateOrder:
      dateOrder === undefined ? undefined : checkChoice("conventions.dateOrder", dateOrder, OPTION_CHOICES.dateOrder),
    missingValues: missingValues && validateUniqueStrings("conventions.missingValues", missingValues),
  };
}
