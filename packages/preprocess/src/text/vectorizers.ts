import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkInteger,
  checkNumber,
  MAX_SPARSE_COLS,
  type SparseMatrix,
  type TargetInput,
  takeSparseRows,
  transposeSparse,
} from "@knnkit/core";
import {
  checkNoOptions,
  compareLabels,
  createRangeError,
  createValueError,
  validateFloat64Array,
  validateUniqueStrings,
} from "@knnkit/core/internal";
import { BaseTransformer, checkNonEmpty, type TransformerFitOptions } from "../base-transformer";
import { isDigest } from "../digest";
import { NORMS, type Norm, normalizeSparse } from "../scale/normalizer";
import type { SavedVectorizer } from "../serialization/schema";
import { migrateVectorizerV1, type VectorizerV1 } from "../serialization/v1/transformers";
import { checkEntries } from "../table/cells";
import { countTerms, sortRowEntries } from "./count-terms";
import { TermCounts } from "./term-counts";
import { TermTable } from "./term-table";
import { splitWords } from "./words";

/** The options of `BagOfWords`. */
export interface BagOfWordsOptions {
  /** Whether each text is converted to lower case before it is split into words. Default: true. */
  readonly lowercase?: boolean;
  /** Splits a text into words, synchronously. Default: `splitWords`. */
  readonly tokenize?: (text: string) => readonly string[];
  /** The words to exclude. Default: none. */
  readonly stopWords?: readonly string[];
  /** The minimum and maximum number of words in a term. Default: [1, 1]. */
  readonly ngrams?: readonly [number, number];
  /** Excludes terms that occur in fewer texts. Default: 1. */
  readonly minTexts?: number;
  /** Excludes terms that occur in more than this fraction of the texts. Default: 1. */
  readonly maxShare?: number;
  /** The maximum vocabulary size. The most frequent terms are kept. Default: all. */
  readonly maxTerms?: number;
  /** Counts a term at most once in a text. Default: false. */
  readonly binary?: boolean;
}

/** The options of `TfIdf`. */
export interface TfIdfOptions extends BagOfWordsOptions {
  /** Takes 1 + ln(count) in place of the count. Default: false. */
  readonly sublinear?: boolean;
  /** The norm in which each row is scaled to 1. Default: "l2". */
  readonly norm?: Norm | "none";
}

/** The fitted terms, ascending, and the inverse document frequency of each. */
export interface Vocabulary {
  readonly terms: readonly string[];
  readonly idf: Float64Array;
}

const DEFAULT_OPTIONS: Required<BagOfWordsOptions> = {
  lowercase: true,
  tokenize: splitWords,
  stopWords: [],
  ngrams: [1, 1],
  minTexts: 1,
  maxShare: 1,
  maxTerms: MAX_SPARSE_COLS,
  binary: false,
};

const termTableCache = new WeakMap<Vocabulary, TermTable>();

/** Base class of the transformers from texts to sparse rows. */
export abstract class Vectorizer<Options extends Required<BagOfWordsOptions>> extends BaseTransformer<
  readonly string[],
  SparseMatrix,
  Options,
  Vocabulary
> {
  protected constructor(options: Partial<Options>, defaults: Options) {
    super(options, defaults);
    const { lowercase, tokenize, stopWords, ngrams, minTexts, maxShare, maxTerms, binary } = this.options;
    checkBoolean("lowercase", lowercase);
    checkFunction("tokenize", tokenize);
    checkEntries("stopWords", stopWords, "string");
    if (ngrams?.length !== 2) throw createValueError("ngrams", "[min, max]", ngrams);
    checkInteger("ngrams[1]", ngrams[1], checkInteger("ngrams[0]", ngrams[0], 1));
    checkInteger("minTexts", minTexts, 1);
    checkNumber("maxShare", maxShare, 0, 1);
    checkInteger("maxTerms", maxTerms, 1, MAX_SPARSE_COLS);
    checkBoolean("binary", binary);
  }

  /** The term of each column, in ascending order. */
  get vocabulary(): string[] {
    return [...this.getFittedState().terms];
  }

  /** Returns a sparse row for each text. Terms outside the vocabulary are ignored. */
  transform(texts: readonly string[], ...extraArguments: never[]): SparseMatrix {
    checkNoOptions("transform", extraArguments);
    return this.applyWeighting(sortRowEntries(this.countTerms(texts, this.getTermTable())));
  }

  /** Fits the texts and returns their rows, tokenizing each only once. */
  override fitTransform(texts: readonly string[], labels?: TargetInput, options?: TransformerFitOptions): SparseMatrix {
    this.checkFitArguments(labels, options);
    const { vocabulary, postings } = this.buildVocabulary(texts);
    this.state = vocabulary;
    return this.applyWeighting(transposeSparse(postings));
  }

  /** Counts the distinct terms of `texts` that are outside the vocabulary; 0 if it has `maxTerms` terms. @hidden */
  countUnknown(texts: readonly string[]): number {
    const fittedTerms = this.getTermTable();
    if (fittedTerms.size >= this.options.maxTerms) return 0;
    const inputTerms = new TermTable();
    this.countTerms(texts, inputTerms);
    return inputTerms.listTerms().filter((term) => fittedTerms.findTerm(term) < 0).length;
  }

  /** Counts all terms of `texts`, after the rows of `previous`. @hidden */
  countAllTerms(texts: readonly string[], previous?: TermCounts): TermCounts {
    const termTable = new TermTable();
    const counts = this.countTerms(texts, termTable);
    const added = new TermCounts(termTable.listTerms(), counts);
    return previous ? previous.concatenate(added) : added;
  }

  /** Replaces the terms that `minTexts`, `maxShare` and `maxTerms` exclude by their digests. @hidden */
  concealInput(termCounts: TermCounts): TermCounts {
    return termCounts.conceal(this.selectColumns(termCounts.terms, transposeSparse(termCounts.counts)));
  }

  protected fitState(texts: readonly string[]): Vocabulary {
    return this.buildVocabulary(texts).vocabulary;
  }

  /** Converts counts to output values, in place. */
  protected abstract applyWeighting(counts: SparseMatrix): SparseMatrix;

  protected override getDefaultFunctions(): object {
    return { tokenize: splitWords };
  }

  protected static override migrateStateV1(state: VectorizerV1): SavedVectorizer {
    return migrateVectorizerV1(state);
  }

  protected serializeState({ terms, idf }: Vocabulary): SavedVectorizer {
    return { vocabulary: terms, idf };
  }

  protected deserializeState(saved: SavedVectorizer): Vocabulary {
    const terms = validateUniqueStrings("vocabulary", saved.vocabulary);
    checkInteger("the term count", terms.length, 1, MAX_SPARSE_COLS);
    return { terms, idf: validateFloat64Array("idf", saved.idf, terms.length) };
  }

  private getTermTable(): TermTable {
    const vocabulary = this.getFittedState();
    let termTable = termTableCache.get(vocabulary);
    if (!termTable) {
      termTable = new TermTable();
      for (const term of vocabulary.terms) termTable.findTerm(term);
      termTable.allowsInsertion = false;
      termTableCache.set(vocabulary, termTable);
    }
    return termTable;
  }

  private countTerms(texts: readonly string[], termTable: TermTable): SparseMatrix {
    const counts = countTerms(texts, this.options, termTable);
    if (this.options.binary) counts.values.fill(1);
    return counts;
  }

  /** The columns of the vocabulary, in ascending order of `terms`. Row j of `postings` holds term j's count in each text. */
  private selectColumns(
    terms: readonly string[],
    { values, offsets, cols: textCount }: SparseMatrix,
    compareTerms = (a: number, b: number): number => compareLabels(terms[a], terms[b]),
  ): number[] {
    const { minTexts, maxShare, maxTerms } = this.options;
    const isSelectable = (j: number): boolean => {
      const frequency = offsets[j + 1] - offsets[j];
      return frequency >= minTexts && frequency / textCount <= maxShare && !isDigest(terms[j]);
    };
    const columns = [...terms.keys()].filter(isSelectable).sort(compareTerms);
    if (columns.length <= maxTerms) return columns;
    const totals = terms.map((_, j) => values.subarray(offsets[j], offsets[j + 1]).reduce((sum, x) => sum + x, 0));
    return columns
      .sort((a, b) => totals[b] - totals[a])
      .slice(0, maxTerms)
      .sort(compareTerms);
  }

  /** Selects the terms, and returns their postings. */
  private buildVocabulary(input: readonly string[] | TermCounts): { vocabulary: Vocabulary; postings: SparseMatrix } {
    const termTable = input instanceof TermCounts ? undefined : new TermTable();
    const counts = input instanceof TermCounts ? input.counts : this.countTerms(input, termTable as TermTable);
    const allTerms = termTable?.listTerms() ?? (input as TermCounts).terms;
    const allPostings = transposeSparse(checkNonEmpty(counts, "texts"));
    const columns = this.selectColumns(allTerms, allPostings, termTable?.createComparator());
    if (columns.length === 0) {
      const cause =
        allTerms.length > 0
          ? `minTexts and maxShare exclude every term of ${allTerms.length}`
          : "they contain only stop words and single letters";
      throw createRangeError("empty-input", `texts must contain at least 1 term; ${cause}`, { parameter: "texts" });
    }
    const { offsets } = allPostings;
    const selectedColumns = new Uint32Array(columns);
    const idf = new Float64Array(selectedColumns).map(
      (j) => 1 + Math.log((1 + counts.rows) / (1 + offsets[j + 1] - offsets[j])),
    );
    const vocabulary = { terms: columns.map((j) => allTerms[j]), idf };
    if (termTable?.size === selectedColumns.length) {
      termTable.reorderColumns(selectedColumns);
      termTableCache.set(vocabulary, termTable);
    }
    return { vocabulary, postings: takeSparseRows(allPostings, selectedColumns) };
  }
}

/** Converts texts to sparse rows of word counts. */
export class BagOfWords extends Vectorizer<Required<BagOfWordsOptions>> {
  /** The name under which the class is saved. */
  static override readonly kind = "BagOfWords";

  constructor(options: BagOfWordsOptions = {}) {
    super(options, DEFAULT_OPTIONS);
  }

  protected applyWeighting(counts: SparseMatrix): SparseMatrix {
    return counts;
  }
}

/** Converts texts to sparse rows of word counts, weighted by inverse document frequency. */
export class TfIdf extends Vectorizer<Required<TfIdfOptions>> {
  /** The name under which the class is saved. */
  static override readonly kind = "TfIdf";

  constructor(options: TfIdfOptions = {}) {
    super(options, { ...DEFAULT_OPTIONS, sublinear: false, norm: "l2" });
    checkBoolean("sublinear", this.options.sublinear);
    checkChoice("norm", this.options.norm, [...NORMS, "none"]);
  }

  /** Each term's weight: 1 + ln((1 + texts) / (1 + the texts that have it)). */
  get idf(): Float64Array {
    return this.getFittedState().idf.slice();
  }

  protected applyWeighting(counts: SparseMatrix): SparseMatrix {
    const { idf } = this.getFittedState();
    const { sublinear, norm } = this.options;
    const { values, indices } = counts;
    for (let index = 0; index < values.length; index++) {
      values[index] = (sublinear ? 1 + Math.log(values[index]) : values[index]) * idf[indices[index]];
    }
    return norm === "none" ? counts : normalizeSparse(counts, norm);
  }
}
