// Fits user-supplied labels into a plot. There is no layout engine to measure text, so widths are estimates.

/** The estimated width of one character, in pixels. */
export const CHARACTER_WIDTH = 6.8;

/** Replaces the excess characters with an ellipsis, which `suffixLength` characters follow. */
function truncateLabel(label: string, maxLength: number, suffixLength: number): string {
  const characters = Array.from(label);
  if (characters.length <= maxLength) return label;
  return characters.toSpliced(maxLength - 1 - suffixLength, characters.length - maxLength + 1, "…").join("");
}

/** Prefixes each label with its position, as in "(1) Adelie". */
export function numberLabels(labels: readonly string[]): string[] {
  return labels.map((label, index) => `(${index + 1}) ${label}`);
}

/**
 * Truncates labels to `maxLength` characters at the end, or else in the middle, whichever keeps them distinct. If
 * neither does, they are numbered.
 */
export function abbreviateLabels(labels: readonly unknown[], maxLength: number): string[] {
  const fullLabels = labels.map((label) => String(label).replace(/[\s\p{Cc}]+/gu, " "));
  for (const suffixLength of [0, Math.floor(0.6 * maxLength)]) {
    const abbreviations = fullLabels.map((label) => truncateLabel(label, maxLength, suffixLength));
    if (new Set(abbreviations).size === labels.length) return abbreviations;
  }
  return numberLabels(fullLabels).map((label) => truncateLabel(label, maxLength, 0));
}

/** Estimates the width in pixels of the longest of `labels`. */
export function estimateMaxWidth(labels: readonly string[]): number {
  return CHARACTER_WIDTH * labels.reduce((maxLength, label) => Math.max(maxLength, label.length), 1);
}
