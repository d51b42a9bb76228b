// Compiles a condition to SQL on the jsonb column `metadata`. Field names and values reach the server only as parameters.
//
// It uses only built-in immutable functions and no subquery, which is what postgres_fdw requires to evaluate a condition
// on a shard. A lax JSON path descends into arrays as a MongoDB path does, and `[*]` leaves a scalar as it is.
import { checkInteger } from "@knnkit/core";
import type { JsonValue } from "@knnkit/store";
import { type Condition, type FieldCondition, isArrayIndex } from "@knnkit/store/internal";
import type { Parameters } from "./connection";

const COMPARISONS = { $gt: ">", $gte: ">=", $lt: "<", $lte: "<=" };
/** A numeric key doubles the length of the SQL. */
const MAX_NUMERIC_KEYS = 8;

function selectValues(source: string, jsonPath: string, parameters: Parameters): string {
  return `jsonb_path_query_array(${source}, ${parameters.bind(jsonPath, "jsonpath")})`;
}

/** SQL for the jsonb array of the values at `path`. `suffix` is appended to the JSON path. */
function compilePath(path: string, suffix: string, parameters: Parameters): string {
  const keys = path.split(".");
  checkInteger("the number of numeric keys in a path of where", keys.filter(isArrayIndex).length, 0, MAX_NUMERIC_KEYS);
  let [source, jsonPath] = ["metadata", "lax $"];
  for (const key of keys) {
    const memberPath = `${jsonPath}.${JSON.stringify(key)}`;
    if (isArrayIndex(key)) {
      const elementPath = `strict $[*] ? (@.type() == "array" && @.size() > ${key})[${key}]`;
      const elements = selectValues(selectValues(source, jsonPath, parameters), elementPath, parameters);
      source = `(${selectValues(source, memberPath, parameters)} || ${elements})`;
      jsonPath = "lax $[*]";
    } else jsonPath = memberPath;
  }
  return selectValues(source, jsonPath + suffix, parameters);
}

/** A strict JSON path predicate for deep equality, which the language has only for scalars. */
function compileEquality(item: string, value: JsonValue): string {
  if (typeof value !== "object" || value === null) return `${item} == ${JSON.stringify(value)}`;
  if (Array.isArray(value)) {
    const elements = value.map((element, i) => compileEquality(`${item}[${i}]`, element));
    return [`${item}.type() == "array"`, `${item}.size() == ${value.length}`, ...elements].join(" && ");
  }
  const members = Object.entries(value).map(([key, member]) =>
    compileEquality(`${item}.${JSON.stringify(key)}`, member),
  );
  const otherKeyFilters = Object.keys(value).map((key) => ` ? (@.key != ${JSON.stringify(key)})`);
  const hasNoOtherKey = `!exists(${item}.keyvalue()${otherKeyFilters.join("")})`;
  return [`${item}.type() == "object"`, hasNoOtherKey, ...members].join(" && ");
}

function compileField(condition: FieldCondition, parameters: Parameters): string {
  const { path } = condition;
  const testValues = (suffix: string, predicate: string): string =>
    `jsonb_path_exists(${compilePath(path, suffix, parameters)}, ${parameters.bind(`strict $[*] ? (${predicate})`, "jsonpath")})`;
  if (condition.type === "exists") return `${compilePath(path, "", parameters)} <> '[]'`;
  if (condition.type === "range") {
    return testValues("[*]", `@ ${COMPARISONS[condition.operator]} ${JSON.stringify(condition.bound)}`);
  }
  const scalars: string[] = [];
  const equalities: string[] = [];
  for (const value of condition.values) {
    if (typeof value === "object" && value !== null) equalities.push(`(${compileEquality("@", value)})`);
    else scalars.push(JSON.stringify([value]));
  }
  const containsScalar = `${compilePath(path, "[*]", parameters)} @> ANY (${parameters.bind(scalars, "jsonb[]")})`;
  if (equalities.length === 0) return containsScalar;
  const predicate = equalities.join(" || ");
  return `(${containsScalar} OR ${testValues("", predicate)} OR ${testValues("[*]", predicate)})`;
}

/** A SQL expression that is true for the rows that satisfy `condition`, and false (never null) for the others. */
export function compileCondition(condition: Condition | undefined, parameters: Parameters): string {
  if (!condition) return "TRUE";
  if ("path" in condition) return compileField(condition, parameters);
  if (condition.type === "not") return `NOT (${compileCondition(condition.operand, parameters)})`;
  const operands = condition.operands.map((operand) => compileCondition(operand, parameters));
  return `(${operands.join(` ${condition.type.toUpperCase()} `) || "TRUE"})`;
}
