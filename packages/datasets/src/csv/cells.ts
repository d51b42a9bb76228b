// Parsing of one cell: a missing value, or a number written with a decimal point or a decimal comma.

/** A cell of a table: text to be parsed, or a value whose source gave its type. A missing value is "". */
export type TableCell = string | number | boolean;

/** The character between the integer part and the fraction of a number. */
export type DecimalMark = "." | ",";

/** The values of `DecimalMark`. */
export const DECIMAL_MARKS = [".", ","] as const;

const MISSING_PATTERN = /^(|NA|n\/a|N\/A|#N\/A|<NA>|NaN|nan|null|NULL|\\N|\?)$/;
// The error values of Excel, with their common translations, and of LibreOffice.
const SPREADSHEET_ERROR_PATTERN =
  /^(#[¡¿]?(DIV\/0|VALUE|REF|NAME|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|ZAHL|VALEUR|NOM|NOMBRE|VALOR)[!?]|#NV|Err:5\d\d)$/;
// In a categorical column, each of these may be a real value.
const MISSING_NUMBER_PATTERN = /^(n\.?a\.?|n\/a|nan|null|none|nil|missing|\.|-+|–|—)$/i;

function createNumberPattern(mark: string, groupSeparator: string): RegExp {
  const integerPart = `\\d+|[1-9]\\d{0,2}(?:[${groupSeparator}\\s'’]\\d{3})+`;
  return new RegExp(`^[-+−]?(?:(?:${integerPart})(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:[eE][-+]?\\d+)?$`);
}

const NUMBER_PATTERNS = { ".": createNumberPattern(".", ","), ",": createNumberPattern(",", ".") };
const GROUP_SEPARATORS = { ".": /[,\s'’]/g, ",": /[.\s'’]/g };

/** Whether a cell is the error value of a spreadsheet formula, such as #DIV/0!. */
export function isSpreadsheetError(cell: TableCell): boolean {
  return typeof cell === "string" && SPREADSHEET_ERROR_PATTERN.test(cell);
}

/** Whether a cell is empty, a spreadsheet error, or one of `markers`. Default: the common markers, such as NA. */
export function isMissing(cell: TableCell, markers?: readonly string[]): boolean {
  if (markers ? cell === "" || markers.includes(String(cell)) : typeof cell === "string" && MISSING_PATTERN.test(cell))
    return true;
  return isSpreadsheetError(cell);
}

/** Whether a cell is missing in a numeric column, where the common markers always apply, and a dash or "none" too. */
export function isMissingNumber(cell: TableCell): boolean {
  return typeof cell === "string" && (isMissing(cell) || MISSING_NUMBER_PATTERN.test(cell));
}

const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const MAX_EXACT_DIGITS = 15;
const [ZERO_CODE, NINE_CODE, MINUS_CODE] = [48, 57, 45];

/**
 * Parses a cell of the form -12.5, or returns NaN. Up to 15 digits and their power of ten are exact in float64, so the
 * one division rounds as `Number` does.
 */
export function parsePlainNumber(cell: string, mark: DecimalMark): number {
  const { length } = cell;
  if (length === 0) return Number.NaN;
  const start = cell.charCodeAt(0) === MINUS_CODE ? 1 : 0;
  // A longer cell without a prefix such as 0x means to `Number` what it means here.
  if (length - start > MAX_EXACT_DIGITS && mark === "." && cell.charCodeAt(start + 1) <= NINE_CODE) return Number(cell);
  const markCode = mark.charCodeAt(0);
  let significand = 0;
  let markIndex = -1;
  for (let index = start; index < length; index++) {
    const digit = cell.charCodeAt(index) - ZERO_CODE;
    if (digit >= 0 && digit <= 9) significand = significand * 10 + digit;
    else if (markIndex < 0 && index > start && digit === markCode - ZERO_CODE) markIndex = index;
    else return Number.NaN;
  }
  if (length === start) return Number.NaN;
  if (length - start > MAX_EXACT_DIGITS) return Number(mark === "." ? cell : cell.replace(",", "."));
  const magnitude = markIndex < 0 ? significand : significand / POWERS_OF_TEN[length - 1 - markIndex];
  return start ? -magnitude : magnitude;
}

/** Removes spreadsheet formatting: a currency sign, a negative number written as (5) or 5-, and a percent sign. */
function stripNumberFormatting(cell: string): string {
  if (!/[\p{Sc}%)-]/u.test(cell)) return cell;
  // The accounting format shows zero as a dash beside the currency sign.
  if (/^(\p{Sc}\s*[-–—]|[-–—]\s*\p{Sc})$/u.test(cell)) return "0";
  return cell
    .replace(/\s*\p{Sc}\s*/u, "")
    .replace(/^\((.+)\)$|^(.+)-$/, "-$1$2")
    .replace(/\s?%$/, "e-2");
}

/** Parses a number, which may have thousands separators or spreadsheet formatting. Returns NaN for any other cell. */
export function parseNumber(cell: TableCell, mark: DecimalMark): number {
  if (typeof cell !== "string") return typeof cell === "number" ? cell : Number.NaN;
  const plainValue = parsePlainNumber(cell, mark);
  if (!Number.isNaN(plainValue)) return plainValue;
  const unformatted = stripNumberFormatting(cell);
  if (!NUMBER_PATTERNS[mark].test(unformatted)) return Number.NaN;
  return Number(unformatted.replace(GROUP_SEPARATORS[mark], "").replace(",", ".").replace("−", "-"));
}

/** Whether a cell is a number with the decimal mark `mark`, or with either if that is omitted. */
export function isNumber(cell: TableCell, mark?: DecimalMark): boolean {
  if (!mark) return isNumber(cell, ".") || isNumber(cell, ",");
  return !Number.isNaN(parseNumber(cell, mark));
}
