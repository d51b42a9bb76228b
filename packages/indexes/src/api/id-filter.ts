// Validation of the `include` and `exclude` options.
import { checkInteger, MAX_ROWS } from "@knnkit/core";
import { createRangeError, createValueError } from "@knnkit/core/internal";
import { IdSet, reviveIdSet } from "./id-set";

/** Ids, in any order. Those that are not in the index are ignored. */
export type IdList = ArrayLike<number> | IdSet;

/** The options that restrict the results of one query by id. */
export interface IdFilterOptions {
  /** Only points with these ids are returned. */
  readonly include?: IdList;
  /** Points with these ids are not returned. */
  readonly exclude?: IdList;
}

/** The options that restrict the results of a batch by id: one list for all queries, or an array of one for each. */
export interface BatchIdFilterOptions {
  /** Only points with these ids are returned. */
  readonly include?: IdList | readonly IdList[];
  /** Points with these ids are not returned. */
  readonly exclude?: IdList | readonly IdList[];
}

type ValidIdList = Uint32Array | IdSet;

/** Validated `IdFilterOptions`. */
export interface IdFilter {
  readonly include?: ValidIdList;
  readonly exclude?: ValidIdList;
}

/** Validated `BatchIdFilterOptions`. */
export interface BatchIdFilter {
  readonly include?: ValidIdList | ValidIdList[];
  readonly exclude?: ValidIdList | ValidIdList[];
}

function validateIdList(parameter: string, ids: IdList, row?: number): ValidIdList {
  if (ids instanceof IdSet) return ids;
  if (typeof ids !== "object" || typeof ids?.length !== "number") {
    throw createValueError({ parameter, row }, "an array of ids or an IdSet", ids);
  }
  const copy = new Uint32Array(ids.length);
  for (let i = 0; i < copy.length; i++) {
    const id = ids[i];
    copy[i] = typeof id === "number" ? id : 0;
    if (copy[i] !== id || id > MAX_ROWS) checkInteger({ parameter, row, column: i }, id, 0, MAX_ROWS);
  }
  return copy;
}

function validateIdLists(
  parameter: string,
  ids: IdList | readonly IdList[],
  queryCount: number,
): ValidIdList[] | ValidIdList {
  if (!Array.isArray(ids) || typeof ids[0] !== "object") return validateIdList(parameter, ids as IdList);
  if (ids.length === queryCount) return Array.from(ids, (list, row) => validateIdList(parameter, list, row));
  const message = `${parameter} must have one list of ids for each of the ${queryCount} queries; got ${ids.length}`;
  throw createRangeError("length-mismatch", message, { parameter });
}

/** Validates the options of one query. Returns undefined if they restrict nothing. */
export function validateIdFilter({ include, exclude }: IdFilterOptions): IdFilter | undefined {
  if (include === undefined && exclude === undefined) return undefined;
  return {
    include: include === undefined ? undefined : validateIdList("include", include),
    exclude: exclude === undefined ? undefined : validateIdList("exclude", exclude),
  };
}

/** Validates the options of a batch of `queryCount` queries. Returns undefined if they restrict nothing. */
export function validateBatchIdFilter(
  { include, exclude }: BatchIdFilterOptions,
  queryCount: number,
): BatchIdFilter | undefined {
  if (include === undefined && exclude === undefined) return undefined;
  return {
    include: include === undefined ? undefined : validateIdLists("include", include, queryCount),
    exclude: exclude === undefined ? undefined : validateIdLists("exclude", exclude, queryCount),
  };
}

/** Whether the same lists apply to every query. */
export function isUniformFilter(filter: BatchIdFilter | undefined): filter is IdFilter | undefined {
  return !Array.isArray(filter?.include) && !Array.isArray(filter?.exclude);
}

/** The filter of one query. */
export function getQueryFilter({ include, exclude }: BatchIdFilter, queryIndex: number): IdFilter {
  return {
    include: Array.isArray(include) ? include[queryIndex] : include,
    exclude: Array.isArray(exclude) ? exclude[queryIndex] : exclude,
  };
}

/** A structured clone of the filter of the queries from `start` up to `end`, which later changes do not affect. */
export function cloneFilterRange({ include, exclude }: BatchIdFilter, start: number, end: number): BatchIdFilter {
  return structuredClone({
    include: Array.isArray(include) ? include.slice(start, end) : include,
    exclude: Array.isArray(exclude) ? exclude.slice(start, end) : exclude,
  });
}

/** Converts the result of `cloneFilterRange` to options. */
export function reviveFilter({ include, exclude }: BatchIdFilter): BatchIdFilterOptions {
  const reviveList = (list: ValidIdList): IdList => ("words" in list ? reviveIdSet(list) : list);
  const reviveLists = (lists: BatchIdFilter["include"]): BatchIdFilterOptions["include"] =>
    Array.isArray(lists) ? lists.map(reviveList) : lists && reviveList(lists);
  return { include: reviveLists(include), exclude: reviveLists(exclude) };
}
