// From texts to counts of their terms.
import { type SparseMatrix, transposeSparse } from "@knnkit/core";
import { checkSynchronous } from "@knnkit/core/internal";
import { checkEntries } from "../table/cells";
import { growArray, INITIAL_HASH, type TermTable, updateHash } from "./term-table";
import { splitWords } from "./words";

const SPACE = 32;
/** A text with more UTF-8 bytes per character than this is tokenized as a string, not as bytes. */
const MAX_BYTES_PER_CHARACTER = 1.05;

/** The options that determine the terms of a text. */
export interface TermOptions {
  readonly lowercase: boolean;
  readonly tokenize: (text: string) => readonly string[];
  readonly stopWords: readonly string[];
  readonly ngrams: readonly [number, number];
}

/** For each ASCII character, its code if it is part of words, and else 0. */
function createLetterTable(lowercase: boolean): Uint8Array {
  return new Uint8Array(128).map((_, code) => {
    const character = String.fromCharCode(code);
    return /\w/.test(character) ? (lowercase ? character.toLowerCase() : character).charCodeAt(0) : 0;
  });
}

const CASE_PRESERVING_LETTERS = /* @__PURE__ */ createLetterTable(false);
const LOWERCASE_LETTERS = /* @__PURE__ */ createLetterTable(true);

/** Builds sparse rows of term counts. */
class CountMatrixBuilder {
  indices = new Uint32Array(256);
  counts = new Uint32Array(256);
  entryCount = 0;
  rowStart = 0;

  constructor(private readonly termTable: TermTable) {}

  add(column: number): void {
    if (column < 0) return;
    const { termTable } = this;
    if (column >= termTable.lastEntryIndices.length)
      termTable.lastEntryIndices = growArray(termTable.lastEntryIndices, termTable.size);
    // An entry index is valid only if it lies in this row and holds this column, so stale ones need no clearing.
    const entryIndex = termTable.lastEntryIndices[column];
    if (entryIndex >= this.rowStart && entryIndex < this.entryCount && this.indices[entryIndex] === column) {
      this.counts[entryIndex]++;
      return;
    }
    if (this.entryCount === this.indices.length) {
      this.indices = growArray(this.indices, this.entryCount);
      this.counts = growArray(this.counts, this.entryCount);
    }
    termTable.lastEntryIndices[column] = this.entryCount;
    this.indices[this.entryCount] = column;
    this.counts[this.entryCount++] = 1;
  }
}

/** Counts the terms of each text. Within a row, columns are in order of first occurrence. */
export function countTerms(texts: readonly string[], options: TermOptions, termTable: TermTable): SparseMatrix {
  checkEntries("texts", texts, "string");
  const stopWords = new Set(options.stopWords.map((word) => (options.lowercase ? word.toLowerCase() : word)));
  const usesAsciiPath = options.tokenize === splitWords && options.ngrams[1] === 1 && stopWords.size === 0;
  const offsets = new Uint32Array(texts.length + 1);
  const builder = new CountMatrixBuilder(termTable);
  const addTerms = (text: string): void => {
    for (const term of extractTerms(text, options, stopWords)) builder.add(termTable.findTerm(term));
  };
  const letters = options.lowercase ? LOWERCASE_LETTERS : CASE_PRESERVING_LETTERS;
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  // A character takes at most three bytes.
  const buffer = new Uint8Array(usesAsciiPath ? 3 * texts.reduce((max, { length }) => Math.max(max, length), 0) : 0);
  for (let i = 0; i < texts.length; i++) {
    const bytes = buffer.subarray(0, usesAsciiPath ? encoder.encodeInto(texts[i], buffer).written : 0);
    // Decoding each non-ASCII word separately is faster only if there are few.
    if (!usesAsciiPath || bytes.length > MAX_BYTES_PER_CHARACTER * texts[i].length) addTerms(texts[i]);
    else {
      for (let index = 0; index < bytes.length; ) {
        const start = addAsciiWords(bytes, index, letters, termTable, builder);
        for (index = start; index < bytes.length && bytes[index] > SPACE; ) index++;
        if (index > start) addTerms(decoder.decode(bytes.subarray(start, index)));
      }
    }
    offsets[i + 1] = builder.rowStart = builder.entryCount;
  }
  const [values, indices] = [
    new Float64Array(builder.counts.subarray(0, builder.entryCount)),
    builder.indices.slice(0, builder.entryCount),
  ];
  return { values, indices, offsets, rows: texts.length, cols: termTable.size };
}

/**
 * Counts the words that `splitWords` would find from `start` on, without making strings of them. It stops at a
 * character that is not ASCII, and returns where that character's word starts, or else the text's length.
 */
function addAsciiWords(
  text: Uint8Array,
  start: number,
  letters: Uint8Array,
  termTable: TermTable,
  builder: CountMatrixBuilder,
): number {
  const word = termTable.reserveWord(text.length);
  let length = 0;
  let hash = INITIAL_HASH;
  for (let index = start; index < text.length; index++) {
    const code = text[index];
    if (code > 127) return index - length;
    const letter = letters[code];
    if (letter !== 0) {
      word[length++] = letter;
      hash = updateHash(hash, letter);
      continue;
    }
    if (length > 1) builder.add(termTable.findWord(length, hash));
    length = 0;
    hash = INITIAL_HASH;
  }
  if (length > 1) builder.add(termTable.findWord(length, hash));
  return text.length;
}

function extractTerms(
  text: string,
  { lowercase, tokenize, ngrams }: TermOptions,
  stopWords: Set<string>,
): readonly string[] {
  const tokens = checkSynchronous("tokenize", tokenize(lowercase ? text.toLowerCase() : text));
  checkEntries("the result of tokenize", tokens, "string");
  const words = stopWords.size > 0 ? tokens.filter((word) => !stopWords.has(word)) : tokens;
  const [minLength, maxLength] = ngrams;
  if (maxLength === 1) return words;
  const terms: string[] = [];
  for (let start = 0; start < words.length; start++) {
    for (
      let n = 1, term = words[start];
      n <= maxLength && start + n <= words.length;
      term += ` ${words[start + n++]}`
    ) {
      if (n >= minLength) terms.push(term);
    }
  }
  return terms;
}

/** Sorts the entries of each row by column. */
export function sortRowEntries(counts: SparseMatrix): SparseMatrix {
  // Transposing twice is a counting sort, which costs a pass over the columns however few the values are.
  if (16 * counts.values.length > counts.cols) return transposeSparse(transposeSparse(counts));
  const { values, indices, offsets, rows } = counts;
  const order = Uint32Array.from(indices.keys());
  for (let i = 0; i < rows; i++) order.subarray(offsets[i], offsets[i + 1]).sort((a, b) => indices[a] - indices[b]);
  return {
    ...counts,
    values: values.map((_, index) => values[order[index]]),
    indices: order.map((index) => indices[index]),
  };
}
