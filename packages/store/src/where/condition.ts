// Parses the `where` option into a tree of a few primitive conditions, which each backend evaluates.
//
// As in MongoDB, a path names a list of values: it descends into every object of an array, and a numeric key also
// indexes an array. A comparison holds if it holds for one of these values, or for an element of one that is an array.
import { checkBoolean, checkInteger } from "@knnkit/core";
import { createTypeError, createValueError, formatValue } from "@knnkit/core/internal";
import { checkJson, isPlainObject, type JsonValue, MAX_DEPTH } from "../json";

/** A value that has an order. It is compared only with values of its own type. */
export type OrderedValue = string | number | boolean;

/** Conditions on one field, all of which must hold. */
export interface FieldOperators {
  /** The field equals this value, or is an array that holds it. `null` also matches a missing field. */
  readonly $eq?: JsonValue;
  /** The opposite of `$eq`. */
  readonly $ne?: JsonValue;
  /** The field is greater. */
  readonly $gt?: OrderedValue;
  /** The field is greater or equal. */
  readonly $gte?: OrderedValue;
  /** The field is less. */
  readonly $lt?: OrderedValue;
  /** The field is less or equal. */
  readonly $lte?: OrderedValue;
  /** `$eq` holds for one of these values. */
  readonly $in?: readonly JsonValue[];
  /** The opposite of `$in`. */
  readonly $nin?: readonly JsonValue[];
  /** Whether the field is present, even as null. */
  readonly $exists?: boolean;
}

/** A condition on metadata, in MongoDB's syntax: fields or dotted paths, `$and` and `$or`, all of which must hold. */
export interface Where {
  readonly [fieldOrOperator: string]: JsonValue | FieldOperators | readonly Where[];
}

/** An operator that compares by order. */
export type RangeOperator = "$gt" | "$gte" | "$lt" | "$lte";

/** A condition on the values at one dotted path. */
export type FieldCondition =
  | { readonly type: "exists"; readonly path: string }
  | { readonly type: "in"; readonly path: string; readonly values: readonly JsonValue[] }
  | { readonly type: "range"; readonly path: string; readonly operator: RangeOperator; readonly bound: OrderedValue };

/** A parsed `where`. An "and" of no operands matches every record. */
export type Condition =
  | FieldCondition
  | { readonly type: "and" | "or"; readonly operands: readonly Condition[] }
  | { readonly type: "not"; readonly operand: Condition };

const FIELD_OPERATORS = "$eq, $ne, $gt, $gte, $lt, $lte, $in, $nin and $exists";

/** Whether a key of a path can index an array. */
export function isArrayIndex(key: string): boolean {
  return /^(0|[1-9]\d{0,8})$/.test(key);
}

function negate(operand: Condition): Condition {
  return { type: "not", operand };
}

function combine(type: "and" | "or", operands: Condition[]): Condition {
  return operands.length === 1 ? operands[0] : { type, operands };
}

/** The condition that the field at `path` has a value other than null. */
export function requireField(path: string, condition: Condition | undefined): Condition {
  const isPresent = negate(parseMembership(path, [null]));
  return condition ? combine("and", [condition, isPresent]) : isPresent;
}

function parseMembership(path: string, values: readonly JsonValue[]): Condition {
  const membership: Condition = { type: "in", path, values };
  return values.includes(null) ? combine("or", [membership, negate({ type: "exists", path })]) : membership;
}

function hasOperatorKey(value: unknown): value is Record<string, JsonValue> {
  return isPlainObject(value) && Object.keys(value).some((key) => key.startsWith("$"));
}

function throwUnknownOperator(operator: string, context: string): never {
  throw createTypeError("unknown-operator", `where has the unknown operator ${formatValue(operator)}; ${context}`, {
    parameter: "where",
    column: operator,
  });
}

/** An operator inside a value is a mistake, such as `{ author: { age: { $gt: 30 } } }` for the path "author.age". */
function checkLiteral(value: JsonValue): JsonValue {
  if (typeof value !== "object" || value === null) return value;
  for (const [key, member] of Object.entries(value)) {
    if (key.startsWith("$")) throwUnknownOperator(key, "a value cannot hold operators: use a dotted path, as in a.b");
    checkLiteral(member);
  }
  return value;
}

function parseOperator(path: string, operator: string, operand: JsonValue): Condition {
  const parameter = `where.${path}.${operator}`;
  switch (operator) {
    case "$eq":
      return parseMembership(path, [checkLiteral(operand)]);
    case "$ne":
      return negate(parseOperator(path, "$eq", operand));
    case "$in":
    case "$nin": {
      if (!Array.isArray(operand)) throw createValueError(parameter, "an array", operand);
      const membership = parseMembership(path, operand.map(checkLiteral));
      return operator === "$in" ? membership : negate(membership);
    }
    case "$exists":
      return checkBoolean(parameter, operand) ? { type: "exists", path } : negate({ type: "exists", path });
    case "$gt":
    case "$gte":
    case "$lt":
    case "$lte":
      if (typeof operand === "object") throw createValueError(parameter, "a number, a string or a boolean", operand);
      return { type: "range", path, operator, bound: operand };
    default:
      return throwUnknownOperator(operator, `a field takes ${FIELD_OPERATORS}`);
  }
}

function parseEntry([key, value]: [string, JsonValue]): Condition {
  if (key === "$and" || key === "$or") {
    if (Array.isArray(value) && value.length > 0) return combine(key === "$and" ? "and" : "or", value.map(parseObject));
    throw createValueError(`where.${key}`, "a non-empty array of conditions", value);
  }
  if (key.startsWith("$")) throwUnknownOperator(key, "conditions are combined with $and and $or");
  checkInteger("the number of keys in a path of where", key.split(".").length, 1, MAX_DEPTH);
  if (!hasOperatorKey(value)) return parseOperator(key, "$eq", value);
  return combine(
    "and",
    Object.entries(value).map(([operator, operand]) => parseOperator(key, operator, operand)),
  );
}

function parseObject(where: JsonValue): Condition {
  if (!isPlainObject(where)) throw createValueError("where", "an object of conditions", where);
  return combine("and", Object.entries(where).map(parseEntry));
}

/** Validates and parses a `where` option. The result shares no object with it. */
export function parseWhere(where: unknown): Condition {
  checkJson(where, "where", { parameter: "where" });
  return parseObject(JSON.parse(JSON.stringify(where)));
}

/** The values at a path of keys. */
export function getPathValues(root: JsonValue, keys: readonly string[]): JsonValue[] {
  const getMember = (value: JsonValue, key: string): JsonValue[] =>
    isPlainObject(value) && Object.hasOwn(value, key) ? [value[key]] : [];
  let values = [root];
  for (const key of keys) {
    values = values.flatMap((value) => {
      if (!Array.isArray(value)) return getMember(value, key);
      const members = value.flatMap((element) => getMember(element, key));
      return isArrayIndex(key) && Number(key) < value.length ? [...members, value[Number(key)]] : members;
    });
  }
  return values;
}
