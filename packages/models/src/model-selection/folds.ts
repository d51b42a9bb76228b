// Divides rows into folds. Each row is held out exactly once, and both sides of a fold are in ascending order.
import { checkChoice, checkInteger, checkOptions, createRandom, type Label } from "@knnkit/core";
import { createRangeError, createValueError, encodeLabels } from "@knnkit/core/internal";
import { encodeClasses } from "../targets";

const DEFAULT_FOLD_COUNT = 5;
/** An array of folds holds rows × folds indices. Past `foldCount` folds it may hold `indexCount`, which take 512 MiB. */
const FOLD_ARRAY_LIMIT = { foldCount: 100, indexCount: 2 ** 27 } as const;

/** One division of the rows. */
export interface Fold<Ids extends ArrayLike<number> = Uint32Array> {
  /** The indices of the training rows. */
  readonly train: Ids;
  /** The indices of the held-out rows. */
  readonly test: Ids;
}

/** The options of `kFolds`, `stratifiedFolds` and `groupedFolds`. */
export interface FoldOptions {
  /** The number of folds. Default: 5. */
  readonly folds?: number;
  /** The same seed gives the same folds. */
  readonly seed?: number;
}

/** For each row, the fold that holds it out. It takes memory in proportion to the rows, however many folds there are. */
export interface FoldAssignment {
  readonly foldIds: Uint32Array;
  readonly foldCount: number;
}

function shuffleUnits(
  options: FoldOptions,
  unitCount: number,
  unitName: string,
): { foldCount: number; order: Uint32Array } {
  checkInteger(`the number of ${unitName}`, unitCount, 2);
  const foldCount = checkInteger(
    "folds",
    options.folds ?? DEFAULT_FOLD_COUNT,
    2,
    unitCount,
    `the number of ${unitName}`,
  );
  return { foldCount, order: createRandom(options.seed).permutation(unitCount) };
}

/** Assigns shuffled rows to folds of equal size, to within a row. */
export function assignRows(rowCount: number, options: FoldOptions): FoldAssignment {
  const { foldCount, order } = shuffleUnits(options, rowCount, "rows");
  return { foldIds: order.map((rank) => rank % foldCount), foldCount };
}

/** Assigns shuffled rows to folds in turn, class by class. Classes go in order of occurrence, so labels play no part. */
export function assignStratifiedRows(classCodes: Uint32Array, options: FoldOptions): FoldAssignment {
  const { foldCount, order } = shuffleUnits(options, classCodes.length, "rows");
  const foldIds = new Uint32Array(classCodes.length);
  let rank = 0;
  for (const rows of Map.groupBy(order, (row) => classCodes[row]).values())
    for (const row of rows) foldIds[row] = rank++ % foldCount;
  return { foldIds, foldCount };
}

/**
 * Assigns whole groups to folds, largest first. Each goes to the fold with the fewest rows of its class, which is that
 * of its first row, and among those to the smallest fold. `groupIds` are 0..groupCount − 1.
 */
export function assignGroups(
  groupIds: Uint32Array,
  groupCount: number,
  options: FoldOptions,
  classCodes?: Uint32Array,
): FoldAssignment {
  const { foldCount, order } = shuffleUnits(options, groupCount, "groups");
  const groupSizes = new Uint32Array(groupCount);
  const groupClasses = new Uint32Array(groupCount);
  groupIds.forEach((group, row) => {
    if (groupSizes[group]++ === 0) groupClasses[group] = classCodes?.[row] ?? 0;
  });
  const foldSizes = new Uint32Array(foldCount);
  const groupFolds = new Uint32Array(groupCount);
  const largestFirst = Array.from(order).sort((a, b) => groupSizes[b] - groupSizes[a]);
  for (const groups of Map.groupBy(largestFirst, (group) => groupClasses[group]).values()) {
    const classSizes = new Uint32Array(foldCount);
    for (const group of groups) {
      let best = 0;
      for (let fold = 1; fold < foldCount; fold++)
        if ((classSizes[fold] - classSizes[best] || foldSizes[fold] - foldSizes[best]) < 0) best = fold;
      groupFolds[group] = best;
      classSizes[best] += groupSizes[group];
      foldSizes[best] += groupSizes[group];
    }
  }
  return { foldIds: groupIds.map((group) => groupFolds[group]), foldCount };
}

/** Fold number `foldId` of an assignment. */
export function createFold({ foldIds }: FoldAssignment, foldId: number): Fold {
  let testCount = 0;
  for (let row = 0; row < foldIds.length; row++) testCount += Number(foldIds[row] === foldId);
  const [train, test] = [new Uint32Array(foldIds.length - testCount), new Uint32Array(testCount)];
  for (let row = 0, heldOutCount = 0; row < foldIds.length; row++) {
    if (foldIds[row] === foldId) test[heldOutCount++] = row;
    else train[row - heldOutCount] = row;
  }
  return { train, test };
}

function createFolds(owner: string, rowCount: number, options: FoldOptions, assign: () => FoldAssignment): Fold[] {
  checkOptions(owner, options, ["folds", "seed"]);
  const maxFoldCount = Math.max(FOLD_ARRAY_LIMIT.foldCount, Math.floor(FOLD_ARRAY_LIMIT.indexCount / rowCount));
  const { folds = DEFAULT_FOLD_COUNT } = options;
  if (folds > maxFoldCount && folds <= rowCount) {
    const message = `${owner} can return at most ${maxFoldCount} folds of ${rowCount} rows; got folds: ${folds}. Pass that number, or "leave-one-out", as the folds option of crossValidate`;
    throw createRangeError("limit-exceeded", message, { parameter: "folds" });
  }
  const assignment = assign();
  return Array.from({ length: assignment.foldCount }, (_, foldId) => createFold(assignment, foldId));
}

/** Shuffled folds of `rows` rows, of equal size to within a row. */
export function kFolds(rows: number, options: FoldOptions = {}): Fold[] {
  return createFolds("kFolds", rows, options, () => assignRows(rows, options));
}

/** Shuffled folds that each hold out an equal part of every class, to within a row. */
export function stratifiedFolds(labels: ArrayLike<Label>, options: FoldOptions = {}): Fold[] {
  const { codes } = encodeClasses(labels, labels?.length);
  return createFolds("stratifiedFolds", codes.length, options, () => assignStratifiedRows(codes, options));
}

/** Folds that never split a group, such as one patient's rows. The largest groups go first, each to the smallest fold. */
export function groupedFolds(groups: ArrayLike<Label>, options: FoldOptions = {}): Fold[] {
  return createGroupedFolds(groups, options);
}

/** Like `groupedFolds`. With `labels`, each fold also holds out about an equal part of every class. */
export function createGroupedFolds(groups: ArrayLike<Label>, options: FoldOptions, labels?: ArrayLike<Label>): Fold[] {
  const { codes, labels: groupLabels } = encodeClasses(groups, groups?.length, "groups");
  const classCodes = labels && encodeLabels(labels, "labels").codes;
  return createFolds("groupedFolds", codes.length, options, () =>
    assignGroups(codes, groupLabels.length, options, classCodes),
  );
}

/** Validates and copies a caller's folds. */
export function validateFolds(folds: readonly Fold<ArrayLike<number>>[], rowCount: number): Fold[] {
  if (typeof folds === "string") checkChoice("folds", folds, ["leave-one-out"]);
  if (!Array.isArray(folds) || folds.length === 0)
    throw createValueError("folds", 'a number, "leave-one-out" or an array of { train, test }', folds);
  const lastTrainingFolds = new Int32Array(rowCount).fill(-1);
  return folds.map((fold, foldId) => {
    const [train, test] = (["train", "test"] as const).map((side) => {
      const parameter = `folds[${foldId}].${side}`;
      const rows: ArrayLike<number> = fold?.[side];
      if (typeof rows !== "object" || !(rows?.length > 0))
        throw createValueError(parameter, "an array of at least one row index", rows);
      const description = `a row in ${parameter}`;
      return Uint32Array.from(rows, (row) => checkInteger(description, row, 0, rowCount - 1));
    });
    for (const row of train) lastTrainingFolds[row] = foldId;
    const sharedRow = test.find((row) => lastTrainingFolds[row] === foldId);
    if (sharedRow === undefined) return { train, test };
    throw createRangeError("invalid-folds", `folds[${foldId}] has row ${sharedRow} in both train and test`, {
      parameter: "folds",
      row: sharedRow,
    });
  });
}
