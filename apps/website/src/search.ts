// Fills TypeDoc's search dialog from Pagefind's full-text index. TypeDoc still opens it and handles the arrow keys.

/** The maximum number of results from each section, in the order in which they are listed. */
const MAX_COUNT_BY_SECTION = { Guides: 5, Reference: 8, Packages: 2, "File formats": 2, Project: 2 };
const MAX_EXACT_MATCH_COUNT = 3;

interface PageData {
  readonly url: string;
  /** HTML with escaped text, and the matches in `<mark>`. */
  readonly excerpt: string;
  readonly meta: { readonly title: string };
  readonly filters: { readonly section: readonly string[] };
}

interface Pagefind {
  search(
    query: string | null,
    options: { filters: Record<string, string> },
  ): Promise<{ results: { data(): Promise<PageData> }[] }>;
}

const input = document.getElementById("tsd-search-input") as HTMLInputElement;
const resultList = document.getElementById("tsd-search-results") as HTMLElement;
const statusLine = document.getElementById("tsd-search-status") as HTMLElement;

async function findPages(query: string | null, filters: Record<string, string>, maxCount: number): Promise<PageData[]> {
  const pagefind: Pagefind = await import(new URL("../pagefind/pagefind.js", import.meta.url).href);
  const { results } = await pagefind.search(query, { filters });
  return Promise.all(results.slice(0, maxCount).map((result) => result.data()));
}

/** Lists the pages whose name equals `query` first, and then the full-text matches of each section. */
async function searchSite(query: string): Promise<PageData[]> {
  const [exactMatches, ...sections] = await Promise.all([
    findPages(null, { name: query.toLowerCase() }, MAX_EXACT_MATCH_COUNT),
    ...Object.entries(MAX_COUNT_BY_SECTION).map(([section, maxCount]) => findPages(query, { section }, maxCount)),
  ]);
  // `pipeline` is a function, and `Pipeline` a class.
  exactMatches.sort((a, b) => Number(b.meta.title === query) - Number(a.meta.title === query));
  return [...new Map([exactMatches, ...sections].flat().map((page) => [page.url, page])).values()];
}

function createResultItem({ url, excerpt, meta, filters }: PageData, index: number): HTMLElement {
  const title = Object.assign(document.createElement("strong"), { textContent: meta.title });
  const section = Object.assign(document.createElement("small"), { textContent: filters.section[0] });
  const summary = Object.assign(document.createElement("span"), { innerHTML: excerpt });
  const link = Object.assign(document.createElement("a"), { href: url, tabIndex: -1 });
  link.append(title, section, summary);
  const item = Object.assign(document.createElement("li"), { id: `search-result-${index}`, role: "option" });
  item.append(link);
  return item;
}

async function updateResults(): Promise<void> {
  const query = input.value.trim();
  const pages = query ? await searchSite(query).catch(() => undefined) : [];
  if (query !== input.value.trim()) return;
  input.removeAttribute("aria-activedescendant");
  resultList.replaceChildren(...(pages ?? []).map(createResultItem));
  if (!pages) statusLine.textContent = "The search index cannot be loaded.";
  else statusLine.textContent = query && pages.length === 0 ? `No results for "${query}".` : "";
}

// The capture phase precedes TypeDoc's own listener, which would search its empty index.
input.parentElement?.addEventListener(
  "input",
  (event) => {
    event.stopPropagation();
    updateResults();
  },
  { capture: true },
);
