// Detects rows that are not independent samples: those of one entity, such as a patient, and copies of one record.
import { groupCopiedRows } from "@knnkit/core/internal";
import { countValues } from "../arrays";
import type { Feature, FeatureRow } from "../schema/features";
import { type InferredColumn, toSnakeCase } from "../schema/infer-column";
import type { InputTable } from "../schema/input";
import { inferCategories } from "../schema/missing-values";

/** A column with fewer distinct values is a category, such as a shop, whose values new rows will have too. */
const MIN_ENTITY_COUNT = 8;
/** The rows of one entity are at most this fraction of all. A more frequent value is a placeholder, such as "unknown". */
const MAX_ENTITY_FRACTION = 0.25;
/** Without an indicative name, an entity has at most this many rows on average. */
const MAX_UNNAMED_ENTITY_SIZE = 50;
/** A column describes an entity if its values agree within entities this much more often than by chance, from 0 to 1. */
const MIN_AGREEMENT = 0.9;
const ENTITY_NAME =
  /^(patient|subject|participant|person|individual|respondent|customer|client|user|member|student|employee|speaker|household|account|animal|device|session)_?(id|no|nr|num|number|code|key|name)?$/;

/** A column whose equal values mark the rows of one entity. */
export interface EntityColumn {
  readonly column: InferredColumn;
  /** The entity of each row, or null if it is unknown. */
  readonly values: ArrayLike<unknown>;
  /** The pairs of consecutive rows of one entity. */
  readonly pairs: readonly (readonly [number, number])[];
}

function listPairs(values: readonly unknown[]): [number, number][] {
  const lastRows = new Map<unknown, number>();
  const pairs: [number, number][] = [];
  values.forEach((value, row) => {
    const lastRow = lastRows.get(value);
    if (lastRow !== undefined) pairs.push([lastRow, row]);
    if (value !== null) lastRows.set(value, row);
  });
  return pairs;
}

/** Whether `values` are nearly constant within each entity, although they differ between entities. */
export function isConstantWithin(
  pairs: EntityColumn["pairs"],
  values: ArrayLike<unknown> & Iterable<unknown>,
): boolean {
  const agreement = pairs.reduce((count, [a, b]) => count + Number(Object.is(values[a], values[b])), 0) / pairs.length;
  if (agreement < MIN_AGREEMENT) return false;
  const chance = countValues(values)
    .values()
    .reduce((sum, count) => sum + (count / values.length) ** 2, 0);
  return agreement - chance > MIN_AGREEMENT * (1 - chance);
}

/**
 * Finds the column that identifies repeated entities. It is known by its name, or because at least half of the other
 * features, and at least two, are constant within its values. `columns` must not include any whose type was declared.
 */
export function findEntityColumn(
  table: InputTable,
  columns: readonly InferredColumn[],
  features: readonly Feature[],
): EntityColumn | undefined {
  const rowCount = table.rows.length;
  let best: (EntityColumn & { entityCount: number }) | undefined;
  for (const column of columns) {
    const { plan, feature } = column;
    const isExcluded = plan.type === "excluded";
    const hasEntityName = ENTITY_NAME.test(toSnakeCase(plan.name));
    const isNamed = hasEntityName || (isExcluded && plan.reason === "identifier");
    const isText = isExcluded ? plan.reason === "free-text" : plan.type === "category";
    const others = features.filter((other) => other !== feature);
    if (!(isNamed || isText) || feature?.source || others.length === 0 || !table.columns.includes(plan.name)) continue;
    if (!isNamed && plan.type === "category" && plan.categoryCount * MAX_UNNAMED_ENTITY_SIZE < rowCount) continue;
    const cells = inferCategories(table, table.columns.indexOf(plan.name));
    const sizes = countValues(cells);
    const values = cells.map((cell) => ((sizes.get(cell) as number) > MAX_ENTITY_FRACTION * rowCount ? null : cell));
    const entityCount = new Set(values).size;
    const pairs = listPairs(values);
    // Of nested identifiers, such as a patient and a visit, the coarser one keeps both together.
    if (
      entityCount < MIN_ENTITY_COUNT ||
      pairs.length < MIN_ENTITY_COUNT ||
      entityCount >= (best?.entityCount ?? Infinity)
    )
      continue;
    if (
      isNamed ||
      others.filter((other) => isConstantWithin(pairs, other.values)).length >= Math.max(2, others.length / 2)
    )
      best = { column, values, pairs, entityCount };
  }
  return best;
}

/** Returns a group for each row, such that each of `pairs`, and all copies of a row, share one. Undefined if none do. */
export function mergeGroups(rows: readonly FeatureRow[], pairs: EntityColumn["pairs"]): Uint32Array | undefined {
  const copies = groupCopiedRows(rows);
  if (!copies && pairs.length === 0) return undefined;
  // A disjoint-set forest, in which each root is the first row of its set.
  const parents = Uint32Array.from(rows, (_, row) => (copies ? copies.firstRows[copies.groupIds[row]] : row));
  function findRoot(start: number): number {
    let row = start;
    while (parents[row] !== row) {
      parents[row] = parents[parents[row]];
      row = parents[row];
    }
    return row;
  }
  for (const pair of pairs) {
    const [a, b] = pair.map(findRoot);
    parents[Math.max(a, b)] = Math.min(a, b);
  }
  return parents.map((_, row) => findRoot(row));
}
