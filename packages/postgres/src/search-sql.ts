// The SQL of one search: a limited query for each shard, under an outer sort.
//
// A query on the partitioned table would fetch every row, from one shard after another. In this form postgres_fdw sends
// the order and the limit to each shard. The outer key `distance + 0` differs from the inner one, so the planner sorts
// over an Append, which runs the shards concurrently, instead of choosing a Merge Append, which does not.
import type { Vector } from "@knnkit/core";
import type { Condition } from "@knnkit/store/internal";
import { Parameters } from "./connection";
import { encodeVector, getOperators } from "./pgvector";
import type { Table } from "./table";
import { compileCondition } from "./where-sql";

/** What one search asks for. */
export interface SearchRequest {
  readonly vector: Vector;
  readonly k: number;
  readonly condition: Condition | undefined;
}

/** The statement for a search: through HNSW for `candidateCount` candidates a shard, or exact if that is undefined. */
export function compileSearch(
  table: Table,
  { vector, k, condition }: SearchRequest,
  candidateCount: number | undefined,
): { text: string; values: unknown[] } {
  const parameters = new Parameters();
  const distance = `(vector ${getOperators(table.settings).operator} ${parameters.bind(encodeVector(vector), "vector")})`;
  // The planner estimates that a few rows pass a condition on jsonb, and would then neither push the limit down nor use the
  // index. For an inequality it estimates that nearly all do.
  const filter = `(${compileCondition(condition, parameters)})::integer <> 0`;
  // An HNSW index serves only the bare operator, so the product keeps an exact search off it.
  const [key, order] =
    candidateCount === undefined
      ? [`${distance} * 1`, `distance, id LIMIT ${k}`]
      : [distance, `distance LIMIT ${candidateCount}`];
  // A branch runs concurrently only if it yields exactly the columns of the outer query, in the same order.
  const branches = (table.shardNames.length > 0 ? table.shardNames : [table.name]).map(
    (source) => `(SELECT id, ${key} AS distance, metadata FROM ${source} WHERE ${filter} ORDER BY ${order})`,
  );
  const text = `SELECT id, distance, metadata::text AS "metadataText" FROM (${branches.join(" UNION ALL ")}) candidates
    ORDER BY distance + 0, id LIMIT ${k}`;
  return { text, values: parameters.values };
}
