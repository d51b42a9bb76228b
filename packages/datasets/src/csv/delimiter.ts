// Infers the delimiter of a CSV file from its first lines. Papa Parse's own detection fails on a title line.
import { isNumber } from "./cells";
import { findModalCellCount, SAMPLE_RECORD_COUNT } from "./layout";
import { collapseSpaces, splitRecords } from "./split";

const MAX_SAMPLE_LENGTH = 2 ** 22;
// The comma comes last because "1,5;2,5" splits evenly on both.
const DELIMITERS = ["\t", ";", "|", ","];

/** Returns the first lines of `text` that are not blank, with each quoted cell replaced by a letter. */
function sampleLines(text: string): string {
  const lines = text.slice(0, MAX_SAMPLE_LENGTH).matchAll(/(?:(?<=^|[\n\t;|, ])"[^"]*(?:""[^"]*)*"|[^\n"]+|")+/g);
  const sample: string[] = [];
  for (const [line] of lines) {
    if (
      sample.push(line.replace(/(?<=^|[\t;|, ])"[^"]*(?:""[^"]*)*"/g, "q").replaceAll('"', "q")) === SAMPLE_RECORD_COUNT
    )
      break;
  }
  return `${sample.join("\n")}\n`;
}

function splitSample(sample: string, delimiter: string): string[][] {
  return splitRecords(sample, delimiter, 1, true).records.map(({ cells }) => cells);
}

/** Whether spaces separate the cells. One column of text such as "12 kg" or "4 Sep 2024" must not qualify. */
function isSpaceDelimited(sample: string, isQuoted: boolean): boolean {
  const [first, ...rest] = splitSample(collapseSpaces(sample), " ").filter(([cell]) => !cell.startsWith("#"));
  // The last line of the sample may be cut short.
  const records = rest.length > 1 ? rest.slice(0, -1) : rest;
  const cellCount = records[0]?.length ?? 0;
  if (cellCount < 2 || records.some(({ length }) => length !== cellCount)) return false;
  if (isQuoted) return cellCount - first.length <= 1;
  const cells = records.flat();
  return first.length === cellCount && cells.filter((cell) => isNumber(cell)).length > cells.length / 2;
}

/** Returns the delimiter that splits the most records evenly. */
export function findDelimiter(text: string): string {
  const sample = sampleLines(text);
  let best = { delimiter: "", fraction: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => sample.includes(candidate))) {
    const { cellCount, fraction } = findModalCellCount(splitSample(sample, delimiter));
    if (cellCount > 1 && fraction > best.fraction) best = { delimiter, fraction };
  }
  return best.delimiter || (isSpaceDelimited(sample, /^"[^"\n]*" +"/.test(text)) ? " " : ",");
}
