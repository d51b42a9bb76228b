// A LangChain vector store over any collection. A document is one record: its metadata, with its text in one more field.
import { checkOptions } from "@knnkit/core";
import { createTypeError, createValueError } from "@knnkit/core/internal";
import { Document, type DocumentInterface } from "@langchain/core/documents";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { maximalMarginalRelevance } from "@langchain/core/utils/math";
import { type MaxMarginalRelevanceSearchOptions, VectorStore } from "@langchain/core/vectorstores";
import type { Collection, CollectionHit } from "./collection";
import { createCollection } from "./memory-collection";
import type { Where } from "./where/condition";

/** The options of `KnnkitVectorStore`. */
export interface KnnkitVectorStoreOptions {
  /** Holds the documents. Default: a collection in memory with the cosine metric, created by the first write. */
  readonly collection?: Collection<object>;
  /** The metadata field that holds a document's text. Default: "pageContent". */
  readonly textField?: string;
}

/** The options of `addDocuments` and `addVectors`. */
export interface AddDocumentsOptions {
  /** An id for each document. Default: the document's own `id`, or else a random UUID. */
  readonly ids?: readonly string[];
}

/** The argument of `delete`: either ids or a filter. */
export type DeleteSelection = { readonly ids: readonly string[] } | { readonly filter: Where };

function checkLength(parameter: string, list: readonly unknown[], documentCount: number): void {
  if (list?.length === documentCount) return;
  throw createValueError(parameter, `an array with one entry for each of the ${documentCount} documents`, list);
}

/** A LangChain `VectorStore`. Filters use the syntax of `where`, and scores are similarities: higher is nearer. */
export class KnnkitVectorStore extends VectorStore {
  /** The type of a filter. */
  declare FilterType: Where;
  /** Holds the documents. It is undefined until the first write if the options gave none. */
  collection: Collection<object> | undefined;
  private readonly textField: string;

  /** `embeddings` turns documents and queries into vectors. */
  constructor(embeddings: EmbeddingsInterface, options: KnnkitVectorStoreOptions = {}) {
    checkOptions("KnnkitVectorStore", options, ["collection", "textField"]);
    super(embeddings, {});
    this.collection = options.collection;
    this.textField = options.textField ?? "pageContent";
  }

  /** Creates a store, and adds a document for each text. `metadatas` is one object for each text, or one for all. */
  static override async fromTexts(
    texts: string[],
    metadatas: object[] | object,
    embeddings: EmbeddingsInterface,
    options?: KnnkitVectorStoreOptions,
  ): Promise<KnnkitVectorStore> {
    const documents = texts.map(
      (pageContent, i) => new Document({ pageContent, metadata: Array.isArray(metadatas) ? metadatas[i] : metadatas }),
    );
    return KnnkitVectorStore.fromDocuments(documents, embeddings, options);
  }

  /** Creates a store, and adds the documents. */
  static override async fromDocuments(
    documents: DocumentInterface[],
    embeddings: EmbeddingsInterface,
    options?: KnnkitVectorStoreOptions,
  ): Promise<KnnkitVectorStore> {
    const store = new KnnkitVectorStore(embeddings, options);
    await store.addDocuments(documents);
    return store;
  }

  /** The name by which LangChain identifies this store. */
  _vectorstoreType(): string {
    return "knnkit";
  }

  /** Embeds and upserts documents. Returns their ids. */
  async addDocuments(documents: DocumentInterface[], options?: AddDocumentsOptions): Promise<string[]> {
    const vectors = await this.embeddings.embedDocuments(documents.map(({ pageContent }) => pageContent));
    return this.addVectors(vectors, documents, options);
  }

  /** Upserts documents with their vectors. Returns their ids. */
  async addVectors(
    vectors: number[][],
    documents: DocumentInterface[],
    options: AddDocumentsOptions = {},
  ): Promise<string[]> {
    checkOptions("addVectors", options, ["ids"]);
    const ids = options.ids ?? documents.map(({ id }) => id ?? crypto.randomUUID());
    checkLength("ids", ids, documents.length);
    checkLength("vectors", vectors, documents.length);
    const records = documents.map(({ pageContent, metadata = {} }, row) => {
      if (Object.hasOwn(metadata, this.textField)) {
        const message = `documents row ${row} has the metadata field "${this.textField}"; choose another textField`;
        throw createTypeError("duplicate-column", message, { parameter: "documents", row, column: this.textField });
      }
      return { id: ids[row], vector: vectors[row], metadata: { ...metadata, [this.textField]: pageContent } };
    });
    if (records.length > 0) {
      this.collection ??= createCollection<object>({ dimensions: vectors[0].length, metric: "cosine" });
      await this.collection.upsert(records);
    }
    return [...ids];
  }

  /** Deletes the documents with these `ids`, or those that match `filter`. */
  override async delete(selection: DeleteSelection): Promise<void> {
    checkOptions("delete", selection, ["ids" in selection ? "ids" : "filter"] as never[]);
    await this.collection?.delete("ids" in selection ? selection.ids : { where: selection.filter });
  }

  /** The `k` nearest documents. A score is the cosine, the inner product, or for other metrics 1 / (1 + distance). */
  async similaritySearchVectorWithScore(query: number[], k: number, filter?: Where): Promise<[Document, number][]> {
    const hits = (await this.collection?.search(query, { k, where: filter })) ?? [];
    return hits.map((hit) => [this.createDocument(hit), this.computeSimilarity(hit.distance)]);
  }

  /** `k` documents that are near the query and differ from each other, chosen among the `fetchK` nearest. */
  override async maxMarginalRelevanceSearch(
    query: string,
    options: MaxMarginalRelevanceSearchOptions<Where>,
  ): Promise<Document[]> {
    checkOptions("maxMarginalRelevanceSearch", options, ["k", "fetchK", "lambda", "filter"]);
    const { k = 4, fetchK = Math.max(20, k), lambda, filter } = options;
    if (!this.collection) return [];
    const vector = await this.embeddings.embedQuery(query);
    const hits = await this.collection.search(vector, { k: fetchK, where: filter });
    // A record may be deleted between the two calls.
    const records = (await this.collection.get(hits.map(({ id }) => id))).filter((record) => record !== undefined);
    const candidates = records.map((record) => Array.from(record.vector));
    return maximalMarginalRelevance(vector, candidates, lambda, k).map((i) => this.createDocument(records[i]));
  }

  private createDocument({ id, metadata: fields }: Omit<CollectionHit<object>, "distance">): Document {
    const { [this.textField]: pageContent = "", ...metadata } = fields as Record<string, string>;
    return new Document({ id, pageContent, metadata });
  }

  private computeSimilarity(distance: number): number {
    if (this.collection?.metric === "cosine") return 1 - distance;
    return this.collection?.metric === "innerProduct" ? -distance : 1 / (1 + distance);
  }
}
