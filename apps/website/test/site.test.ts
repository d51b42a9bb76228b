// Builds the site once, and checks its links, its layout and its search.
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseHTML } from "linkedom";
import type { Browser, Page } from "playwright-core";
import { type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, launchChromium } from "../../../scripts/chromium";
import { listPackages, ROOT } from "../../../scripts/workspace";

const siteDirectory = mkdtempSync(join(tmpdir(), "knnkit-site-"));
const listPages = (glob: string) => globSync(glob, { cwd: siteDirectory }).sort();
const readTitle = (path: string) =>
  readFileSync(join(ROOT, path), "utf8")
    .match(/^# (.*)/)[1]
    .replaceAll("`", "");
let buildResult: SpawnSyncReturns<string>;

beforeAll(() => {
  const script = join(import.meta.dirname, "../scripts/build-site.ts");
  buildResult = spawnSync(process.execPath, [script, siteDirectory], {
    encoding: "utf8",
    env: { ...process.env, NODE_ENV: "production" },
  });
}, 300_000);
afterAll(() => rmSync(siteDirectory, { recursive: true }));

test("the build has no warning, such as an undocumented export", () => {
  expect(buildResult.status, buildResult.stdout + buildResult.stderr).toBe(0);
});

test("every guide, package README, the contributing guide and the license is a page", () => {
  const sourceCount = globSync("docs/**/*.md", { cwd: ROOT }).length + listPackages().length + 2;
  expect(listPages("documents/*.html")).toHaveLength(sourceCount);
});

test("every relative link leads to a page and an anchor that exist, and every resource exists", () => {
  const documentByPath = new Map(
    listPages("**/*.html")
      .map((page) => join(siteDirectory, page))
      .map((path) => [path, parseHTML(readFileSync(path, "utf8")).document]),
  );
  const idsByPath = new Map(
    Array.from(documentByPath, ([path, document]) => [
      path,
      new Set(Array.from(document.querySelectorAll("[id]"), ({ id }) => id)),
    ]),
  );
  const brokenLinks = [...documentByPath].flatMap(([path, document]) =>
    Array.from(document.querySelectorAll("a[href], link[href], [src]")).flatMap((element) => {
      const reference = element.getAttribute("href") ?? element.getAttribute("src");
      const url = new URL(reference, pathToFileURL(path));
      if (url.protocol !== "file:") return [];
      const targetPath = fileURLToPath(url).replace(/[\\/]$/, "$&index.html");
      const targetIds = idsByPath.get(targetPath);
      const isValid =
        element.tagName === "A"
          ? targetIds && (url.hash === "" || targetIds.has(decodeURIComponent(url.hash.slice(1))))
          : existsSync(targetPath);
      return isValid ? [] : `${path.slice(siteDirectory.length)}: ${reference}`;
    }),
  );
  expect(documentByPath.size).toBeGreaterThan(100);
  expect(brokenLinks).toEqual([]);
});

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  let server: PreviewServer;
  let browser: Browser;
  let page: Page;
  const openPage = (path: string) => page.goto(server.resolvedUrls.local[0] + path);

  beforeAll(async () => {
    // GitHub Pages serves a project from a subdirectory.
    const config = { base: "/knnkit/", build: { outDir: siteDirectory }, preview: { host: "127.0.0.1", port: 0 } };
    [server, browser] = await Promise.all([
      preview({ ...config, configFile: false, appType: "mpa" }),
      launchChromium(),
    ]);
    page = await browser.newPage();
    await openPage(listPages("documents/*.html")[0]);
  }, 120_000);
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  /** Returns the title and the URL of each result. */
  async function searchSite(query: string) {
    if (!(await page.isVisible("#tsd-search-input"))) await page.click("#tsd-search-trigger");
    await page.fill("#tsd-search-input", "");
    await page.waitForSelector("#tsd-search-results li", { state: "detached" });
    await page.fill("#tsd-search-input", query);
    await page.waitForSelector("#tsd-search-results li");
    return page.$$eval("#tsd-search-results a", (links) =>
      links.map((link) => ({ title: link.firstChild.textContent, url: link.href })),
    );
  }

  test.each([
    ["save an index", "docs/saving-and-updating.md"],
    ["choose k", "docs/choosing-k.md"],
    ["cross-validation", "docs/choosing-k.md"],
  ])("the first result for %j is %s", async (query, path) => {
    expect((await searchSite(query))[0].title).toBe(readTitle(path));
  });

  test("search omits the reference of the kernels", async () => {
    expect(listPages("{classes,functions}/_knnkit_kernels.*.html").length).toBeGreaterThan(1);
    const results = await searchSite("kernel");
    expect(results.filter(({ url }) => url.includes("_knnkit_kernels") && !url.includes("/documents/"))).toEqual([]);
  });

  test("the first result for a class name is its page, and the keyboard opens it", async () => {
    await searchSite("KnnClassifier");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/knnkit/classes/*.KnnClassifier.html");
    expect(await page.textContent("h1")).toContain("Class KnnClassifier");
  });

  test.each([390, 1280])("at a width of %i px, no content extends beyond its column", async (width) => {
    await page.setViewportSize({ width, height: 800 });
    await openPage("index.html");
    // Swapping in each page's content takes a fraction of the time of loading the page.
    const overflowingPages = await page.evaluate(
      async (paths) => {
        const column = document.querySelector(".col-content");
        const pageTexts = await Promise.all(paths.map(async (path) => (await fetch(path)).text()));
        return paths.filter((_, index) => {
          const content = new DOMParser().parseFromString(pageTexts[index], "text/html").querySelector(".col-content");
          column.replaceChildren(...content.childNodes);
          return column.scrollWidth > column.clientWidth || document.documentElement.scrollWidth > innerWidth;
        });
      },
      listPages(width === 390 ? "{index.html,modules.html,!(playground)/*.html}" : "{index.html,documents/*.html}"),
    );
    expect(overflowingPages).toEqual([]);
  });
});
