import { createCollection } from "@knnkit/store";
import { KnnkitVectorStore } from "@knnkit/store/langchain";
import { Document } from "@langchain/core/documents";
import { Embeddings } from "@langchain/core/embeddings";
import { expect, test } from "vitest";

/** Embeds a text as the counts of the letters a, b and c. */
class LetterEmbeddings extends Embeddings {
  async embedQuery(text) {
    return [..."abc"].map((letter) => text.split(letter).length - 1);
  }
  embedDocuments(texts) {
    return Promise.all(texts.map((text) => this.embedQuery(text)));
  }
}

const embeddings = new LetterEmbeddings({});
const TEXTS = ["aaab", "aaaab", "ac", "b"];
const createStore = (options) =>
  KnnkitVectorStore.fromTexts(
    TEXTS,
    TEXTS.map((_, rank) => ({ rank })),
    embeddings,
    options,
  );
const getTexts = (documents) => documents.map(({ pageContent }) => pageContent);

test.each([
  [undefined, 4 / Math.sqrt(17)],
  ["innerProduct", 4],
  ["manhattan", 1 / 2],
])("similaritySearchWithScore() returns similarities for the metric %s", async (metric, expected) => {
  const store = await createStore({ collection: metric && createCollection({ dimensions: 3, metric }) });
  const [[, best], [, second]] = await store.similaritySearchWithScore("a", 2);
  expect(best).toBeCloseTo(expected, 12);
  expect(second).toBeLessThan(best);
});

test("retrievers search by similarity, with a filter and by maximal marginal relevance", async () => {
  const store = await createStore();
  expect(getTexts(await store.asRetriever(2).invoke("a"))).toEqual(["aaaab", "aaab"]);
  const [document] = await store.asRetriever({ k: 1, filter: { rank: { $gte: 2 } } }).invoke("a");
  expect(document).toEqual(new Document({ id: document.id, pageContent: "ac", metadata: { rank: 2 } }));
  const diverse = store.asRetriever({ k: 2, searchType: "mmr", searchKwargs: { fetchK: 3, lambda: 0.3 } });
  expect(getTexts(await diverse.invoke("a"))).toEqual(["aaaab", "ac"]);
});

test("addDocuments() upserts by id, and delete() takes ids or a filter", async () => {
  const store = new KnnkitVectorStore(embeddings);
  expect(await store.similaritySearch("a")).toEqual([]);
  const documents = TEXTS.map((pageContent, rank) => new Document({ id: `d${rank}`, pageContent, metadata: { rank } }));
  expect(await store.addDocuments(documents)).toEqual(["d0", "d1", "d2", "d3"]);
  await store.addDocuments([new Document({ pageContent: "cc" })], { ids: ["d0"] });
  await store.delete({ ids: ["d1"] });
  await store.delete({ filter: { rank: 3 } });
  expect(getTexts(await store.similaritySearch("c"))).toEqual(["cc", "ac"]);
  await expect(store.delete({})).rejects.toMatchObject({ parameter: "where" });
  await expect(store.addDocuments(documents, { ids: ["x"] })).rejects.toMatchObject({ parameter: "ids" });
  const clashing = new Document({ pageContent: "a", metadata: { pageContent: "b" } });
  await expect(store.addDocuments([clashing])).rejects.toMatchObject({ code: "duplicate-column" });
});
