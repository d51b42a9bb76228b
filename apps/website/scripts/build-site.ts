// Builds the documentation site. It finds pages and packages by glob, so a new one needs no configuration.
import { join } from "node:path";
import { build as bundleScript } from "esbuild";
import * as pagefind from "pagefind";
import { Application } from "typedoc";
import { build as buildPlayground } from "vite";
import { listEntryPoints, listPackages, ROOT } from "../../../scripts/workspace.ts";
import {
  addLicense,
  linkPlayground,
  nameDocuments,
  nameModules,
  replaceSearch,
  validateOptionComments,
} from "./typedoc-plugins.ts";

const SOURCE_DIRECTORY = join(import.meta.dirname, "../src");
const DOCUMENT_GLOBS = ["docs/**/*.md", "packages/*/README.md", "CONTRIBUTING.md"];

function toGlob(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Renders the pages. Returns false after any warning, such as an undocumented export or a link to a missing page. */
async function renderPages(outputDirectory: string): Promise<boolean> {
  const entryPoints = listPackages()
    .flatMap(listEntryPoints)
    .filter(({ isInternal }) => !isInternal);
  const app = await Application.bootstrap({
    name: "knnkit",
    tsconfig: join(ROOT, "tsconfig.json"),
    readme: join(ROOT, "README.md"),
    entryPoints: entryPoints.map(({ sourcePath }) => toGlob(sourcePath)),
    projectDocuments: DOCUMENT_GLOBS.map((glob) => toGlob(join(ROOT, glob))),
    customCss: join(SOURCE_DIRECTORY, "site.css"),
    highlightLanguages: ["bash", "css", "html", "javascript", "json", "python", "sql", "typescript", "wgsl", "yaml"],
    headings: { readme: false, document: false },
    navigation: { includeGroups: true },
    groupOrder: ["Guides", "Packages", "Modules", "File formats", "Project", "Classes", "Functions", "*"],
    sortEntryPoints: true,
    disableSources: true,
    excludeExternals: true,
    excludeProtected: true,
    includeHierarchySummary: false,
    // `tsc` checks the types, several times faster.
    skipErrorChecking: true,
    validation: { notDocumented: true, invalidLink: true, invalidPath: true, rewrittenLink: true, notExported: false },
    logLevel: "Warn",
  });
  nameModules(app, entryPoints);
  for (const plugin of [nameDocuments, addLicense, linkPlayground, replaceSearch, validateOptionComments]) plugin(app);
  const project = await app.convert();
  if (!project) return false;
  app.validate(project);
  await app.generateDocs(project, outputDirectory);
  return !app.logger.hasErrors() && !app.logger.hasWarnings();
}

async function buildSearchIndex(outputDirectory: string): Promise<void> {
  // Member lists and the names of base classes would make every subclass match.
  const excludeSelectors = [
    ".tsd-breadcrumb",
    ".tsd-index-group",
    ".tsd-sources",
    ".tsd-hierarchy",
    ".tsd-signature",
    "button",
  ];
  const { index, errors } = await pagefind.createIndex({ rootSelector: ".col-content", excludeSelectors });
  if (index) {
    errors.push(...(await index.addDirectory({ path: outputDirectory })).errors);
    errors.push(...(await index.writeFiles({ outputPath: join(outputDirectory, "pagefind") })).errors);
  }
  await pagefind.close();
  if (errors.length > 0) throw new Error(`Pagefind failed: ${errors.join("; ")}`);
  const outfile = join(outputDirectory, "assets/full-text-search.js");
  await bundleScript({ entryPoints: [join(SOURCE_DIRECTORY, "search.ts")], outfile, format: "esm", minify: true });
}

const outputDirectory = process.argv[2] ?? join(ROOT, "site");
if (!(await renderPages(outputDirectory))) process.exitCode = 1;
await buildSearchIndex(outputDirectory);
await buildPlayground({
  root: join(ROOT, "apps/playground"),
  logLevel: "warn",
  build: { outDir: join(outputDirectory, "playground"), emptyOutDir: true },
});
