// Amounts: numbers with a currency code or a magnitude suffix, such as "USD 12.50" and "$8.6K". One such cell may as well
// be a name, such as "4K" or "TOP 10", so only many different ones make a column numeric.
import { type DecimalMark, isMissingNumber, parseNumber, type TableCell } from "./cells";

const SAMPLE_ROW_COUNT = 1000;
const MIN_AMOUNT_FRACTION = 0.9;
const MIN_DISTINCT_AMOUNT_COUNT = 6;
const CURRENCY_PATTERN = /(?<=^[-+(]?)([A-Z]{1,2}\$|[A-Z]{3}|kr\.?|Rs\.?|Fr\.)\s*|\s*([A-Z]{3}|kr\.?|zł|Kč|Ft)(?=\)?$)/;
const SUFFIX_PATTERN = /(?<=\d)\s?(k|K|M|B|bn|mn|m)(?=\s?[\p{Sc})]?$)/u;
const SUFFIX_EXPONENTS: Record<string, number> = { k: 3, K: 3, M: 6, m: 6, mn: 6, B: 9, bn: 9 };

let isoCurrencyCodes: Set<string> | undefined;

/** Returns the currency code or abbreviation before or after the number in `cell`. */
export function findCurrency(cell: string): string | undefined {
  const currency = CURRENCY_PATTERN.exec(cell)?.[0].trim();
  if (!/^[A-Z]{3}$/.test(currency ?? "")) return currency;
  isoCurrencyCodes ??= new Set(Intl.supportedValuesOf("currency"));
  return isoCurrencyCodes.has(currency as string) ? currency : undefined;
}

/** Parses a number or an amount. Returns NaN for any other cell. */
export function parseAmount(cell: TableCell, mark: DecimalMark): number {
  const value = parseNumber(cell, mark);
  if (!Number.isNaN(value) || typeof cell !== "string" || cell === "") return value;
  const text = findCurrency(cell) ? cell.replace(CURRENCY_PATTERN, "¤") : cell;
  const suffix = SUFFIX_PATTERN.exec(text)?.[1];
  if (!suffix) return parseNumber(text, mark);
  // Without a currency, "12m" is a length and "12B" a house number.
  if (!/\p{Sc}/u.test(text) && (suffix === "m" || /^\d+\s?B$/.test(text))) return Number.NaN;
  return parseNumber(text.replace(SUFFIX_PATTERN, `e${SUFFIX_EXPONENTS[suffix]}`), mark);
}

/** Whether a cell is a number or an amount with the decimal mark `mark`, or with either if that is omitted. */
export function isAmount(cell: TableCell, mark?: DecimalMark): boolean {
  return mark ? !Number.isNaN(parseAmount(cell, mark)) : isAmount(cell, ".") || isAmount(cell, ",");
}

/** Returns the currency codes in a column of amounts, or undefined if the column holds anything else. */
export function findAmountCurrencies(
  rows: readonly (readonly TableCell[])[],
  columnIndex: number,
): string[] | undefined {
  const sample = rows.slice(0, SAMPLE_ROW_COUNT).map((cells) => String(cells[columnIndex]));
  const candidates = sample.filter((cell) => /\d/.test(cell));
  if (candidates.length === 0) return undefined;
  const amounts = candidates.filter((cell) => isAmount(cell));
  const isDiverse =
    new Set(amounts).size >= MIN_DISTINCT_AMOUNT_COUNT || amounts.some((cell) => /[\p{Sc}.,]/u.test(cell));
  if (!isDiverse || amounts.length < MIN_AMOUNT_FRACTION * sample.filter((cell) => !isMissingNumber(cell)).length)
    return undefined;
  return [...new Set(amounts.flatMap((cell) => findCurrency(cell) ?? []))];
}
