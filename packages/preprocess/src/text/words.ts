// A word is a run of two or more letters, marks, digits and underscores. Scripts that are written without spaces are
// segmented by Intl.Segmenter, and there one character may be a word. The rest does not depend on the engine's dictionaries.
import { checkNoOptions, createValueError } from "@knnkit/core/internal";

const NOT_ASCII = /[^\0-\x7f]/;
/** In ASCII text this finds the same words as `WORD_RUN`, several times faster. */
const ASCII_WORD = /\w{2,}/g;
const WORD_RUN = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** The segmenter's time grows with the square of a run's length, so it gets chunks of this many characters. */
const CHUNK = /.{1,1000}/gu;

let segmenter: Intl.Segmenter | undefined;

/** Returns the words of a text, in order, with composed accents (NFC) and their letter case unchanged. */
export function splitWords(text: string, ...extraArguments: never[]): string[] {
  checkNoOptions("splitWords", extraArguments);
  if (typeof text !== "string") throw createValueError("text", "a string", text);
  if (!NOT_ASCII.test(text)) return text.match(ASCII_WORD) ?? [];
  const words: string[] = [];
  for (const run of text.normalize("NFC").match(WORD_RUN) ?? []) {
    if (UNSPACED_SCRIPT.test(run)) addSegments(words, run);
    else if (hasMultipleCodePoints(run)) words.push(run);
  }
  return words;
}

function hasMultipleCodePoints(word: string): boolean {
  return word.length > ((word.codePointAt(0) as number) > 0xffff ? 2 : 1);
}

function addSegments(words: string[], run: string): void {
  // A fixed locale, so that the machine's settings change nothing. The script chooses the dictionary.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  for (const [chunk] of run.matchAll(CHUNK)) {
    for (const { segment } of segmenter.segment(chunk)) {
      if (UNSPACED_SCRIPT.test(segment) || hasMultipleCodePoints(segment)) words.push(segment);
    }
  }
}
