// Number formats of the report and the tour. None prints a negative zero.

function formatNumber(value: number, options: Intl.NumberFormatOptions): string {
  return value.toLocaleString("en-US", { signDisplay: "negative", ...options });
}

/** Formats a count with thousands separators. */
export function formatCount(count: number): string {
  return formatNumber(count, {});
}

/** Formats a fraction as a percentage with one decimal. */
export function formatPercent(fraction: number): string {
  return formatNumber(fraction, { style: "percent", minimumFractionDigits: 1 });
}

/** Formats a unitless score with three decimals. */
export function formatScore(score: number): string {
  return formatNumber(score, { minimumFractionDigits: 3 });
}

/** Formats a value in the target's unit with four significant digits. */
export function formatQuantity(value: number): string {
  return formatNumber(value, { maximumSignificantDigits: 4 });
}
