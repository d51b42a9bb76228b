// A category is often typed in several ways: "male", "MALE", "Male.". These are merged, unless the column shows that
// letter case is significant, as in the genotypes "AA" and "Aa".
import { countValues } from "../arrays";
import type { Finding } from "../diagnostics/diagnostic";

/** Shorter strings, such as "mg" and "Mg", may differ by case alone. */
const MIN_MERGED_LENGTH = 3;
/** Matches a word that is neither lower case, upper case nor capitalized. */
const MIXED_CASE_PATTERN = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u;

function toSpellingKey(text: string): string {
  // Release 0.1 read ` "red"` and `'+ve` with those characters, and its models have them in their categories.
  return text
    .replace(/^"(.*)"$|^'(?=[=+\-@])/, "$1")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, "");
}

/** Maps any spelling of a category to the category, and other text to undefined. */
export type CategoryMatcher = (text: string) => string | undefined;

/** Creates the matcher of `categories`. */
export function createCategoryMatcher(categories: readonly string[]): CategoryMatcher {
  const exactMatches = new Set(categories);
  const categoryByKey = new Map(categories.map((category) => [toSpellingKey(category), category]));
  return (text) => (exactMatches.has(text) ? text : categoryByKey.get(toSpellingKey(text)));
}

/** Replaces each string in `values` with its most frequent spelling, in place. Reports a column that has variants. */
export function mergeSpellings(column: string, values: unknown[]): Finding[] {
  const counts = countValues(values.filter((value) => typeof value === "string"));
  const byFrequency = [...counts].sort(([, a], [, b]) => b - a).map(([text]) => text);
  const canonicalByKey = new Map(byFrequency.toReversed().map((text) => [toSpellingKey(text), text]));
  const variants = byFrequency
    .map((text) => [text, canonicalByKey.get(toSpellingKey(text)) as string] as const)
    .filter(([text, canonical]) => text !== canonical);
  if (variants.length === 0) return [];
  const caseSensitivePair = variants.find((pair) =>
    pair.some((text) => text.length < MIN_MERGED_LENGTH || MIXED_CASE_PATTERN.test(text)),
  );
  const [value, canonicalValue] = caseSensitivePair ?? variants[0];
  if (caseSensitivePair) return [{ code: "distinct-spellings", column, value, canonicalValue }];
  const replacements = new Map<unknown, string>(variants);
  for (const [row, text] of values.entries()) values[row] = replacements.get(text) ?? text;
  return [{ code: "merged-spellings", column, value, canonicalValue }];
}
