// All that a vectorizer needs of its training texts in order to be fitted again, without the texts.
import { type SparseMatrix, takeSparseRows, transposeSparse } from "@knnkit/core";
import { compareLabels, concatenateSparseRows } from "@knnkit/core/internal";
import { computeDigest, isDigest } from "../digest";

/** The count of every term in each text, before any term is excluded. A vectorizer's `fit` takes it in place of texts. */
export class TermCounts {
  constructor(
    /** The term of each column, or its digest. */
    readonly terms: readonly string[],
    /** A row for each text. */
    readonly counts: SparseMatrix,
  ) {}

  /** These rows, followed by those of `added`. A term of `added` replaces its digest. */
  concatenate(added: TermCounts): TermCounts {
    const terms = [...this.terms];
    const columnByTerm = new Map(terms.map((term, column) => [term, column]));
    const hasDigests = terms.some(isDigest);
    const columns = added.terms.map((term) => {
      const column =
        columnByTerm.get(term) ?? (hasDigests ? columnByTerm.get(computeDigest(term)) : undefined) ?? terms.length;
      terms[column] = term;
      return column;
    });
    const renumbered = { ...added.counts, indices: added.counts.indices.map((column) => columns[column]) };
    return new TermCounts(terms, { ...concatenateSparseRows([this.counts, renumbered]), cols: terms.length });
  }

  /** The same counts with a digest for each term outside `namedColumns`, sorted so that the order of the words is lost. */
  conceal(namedColumns: readonly number[]): TermCounts {
    const isNamed = new Set(namedColumns);
    const terms = this.terms.map((term, column) => (isNamed.has(column) ? term : computeDigest(term)));
    const order = [...terms.keys()].sort((a, b) => compareLabels(terms[a], terms[b]));
    return new TermCounts(
      order.map((column) => terms[column]),
      transposeSparse(takeSparseRows(transposeSparse(this.counts), order)),
    );
  }
}
