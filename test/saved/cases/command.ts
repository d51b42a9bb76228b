// Frozen: the tables and arguments of each fixture that `knnkit train --out` wrote. Add cases, but do not change one.
import { createIntegerGenerator, generateRows } from "./inputs.ts";

/** Generates a CSV table with numbers, missing cells, categories, dates, an identifier and four possible targets. */
function generateTable(rowCount, seed, colors) {
  const draw = createIntegerGenerator(seed + 100);
  const lines = generateRows({ cols: 3 }, rowCount, seed).map(([x, y, z], row) => {
    const code = Number(x > 0) + Number(x + y > 6);
    const date = new Date(86_400_000 * (18_000 + draw(2000))).toISOString().slice(0, 10);
    const color = row % 9 === 4 ? "" : colors[draw(colors.length)];
    const targets = [["low", "médium", "High"][code], 10 * code, x > 0, row === 20 ? "" : (x + y / 2).toFixed(4)];
    return [row + 1, x, y, row % 5 === 2 ? "NA" : z, color, date, draw(3), ...targets].join();
  });
  return `${["id,x,y,z,color,date,level,grade,code,flag,price", ...lines].join("\n")}\n`;
}

export const TRAINING_TABLE = generateTable(90, 1, ["red", "Red", "green", "blue"]);
/** Has an unseen category, and a last row far outside the trained range. */
export const QUERY_TABLE = `${generateTable(10, 2, ["red", "green", "violet"])}11,900,1,2,red,2021-03-04,1,High,20,true,900\n`;

const TARGETS = ["grade", "code", "flag", "price"];

export const COMMAND_CASES = [
  ["classification", "grade", ""],
  ["regression", "price", ""],
  ["numeric-classes", "code", "-k 4 --scale rank --metric manhattan --weights uniform --no-column-weights"],
  ["boolean-classes", "flag", "-k 5 --scale minmax --metric cosine --impute mean --no-column-weights"],
  ["balanced", "grade", "-k 7 --balanced --weights gaussian --scale robust --category level --impute mode"],
  ["column-weights", "grade", "-k 5 --column-weights --weights distance"],
  ["regression-column-weights", "price", "-k 3 --column-weights --metric manhattan"],
  ["mahalanobis", "price", "-k 5 --metric mahalanobis --no-column-weights --ignore color"],
  ["kdtree", "grade", "-k 2 --metric chebyshev --scale none --no-column-weights --ignore color,date,level"],
].map(([name, target, flags]) => ({
  name,
  trainArguments: [
    ...["--target", target, "--ignore", TARGETS.filter((column) => column !== target).join()],
    ...flags.split(" ").filter(Boolean),
  ],
}));
