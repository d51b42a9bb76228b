// Adapts TypeDoc's default theme to a site whose pages are mostly guides.
import { readFileSync } from "node:fs";
import { join, matchesGlob, relative, resolve } from "node:path";
import {
  Application,
  Converter,
  DocumentReflection,
  JSX,
  normalizePath,
  type Reflection,
  ReflectionKind,
  Renderer,
} from "typedoc";
import { type EntryPoint, ROOT } from "../../../scripts/workspace.ts";

/** The sidebar group of a Markdown file is the first whose glob matches its path. */
const GLOB_BY_GROUP = { "File formats": "docs/saved-*", Guides: "docs/**", Packages: "packages/**", Project: "**" };
/** Its API is unstable and only serves the indexes, so its reference is not searched. */
const UNSEARCHED_MODULE = "@knnkit/kernels";

/** Names each module by its import specifier. */
export function nameModules(app: Application, entryPoints: readonly EntryPoint[]): void {
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return;
    const fileName = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName ?? "";
    reflection.name = entryPoints.find(({ sourcePath }) => sourcePath === resolve(fileName))?.specifier ?? fileName;
  });
}

/** Names each Markdown page by its first heading, and groups it by its path. */
export function nameDocuments(app: Application): void {
  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, document) => {
    const [heading] = document.content
      .map(({ text }) => text)
      .join("")
      .split("\n", 1);
    document.name = heading.slice(2).replaceAll("`", "");
    const path = relative(ROOT, document.project.files.getReflectionPath(document) ?? "");
    document.frontmatter.group = Object.entries(GLOB_BY_GROUP).find(([, glob]) => matchesGlob(path, glob))?.[0];
  });
}

/** Adds the license as a page, with its first line as the heading. `projectDocuments` takes only Markdown files. */
export function addLicense(app: Application): void {
  app.converter.on(Converter.EVENT_CREATE_PROJECT, (_, project) => {
    const path = normalizePath(join(ROOT, "LICENSE"));
    const content = [{ kind: "text" as const, text: `# ${readFileSync(path, "utf8")}` }];
    const document = new DocumentReflection("License", project, content, { group: "Project" });
    project.addChild(document);
    project.registerReflection(document, undefined, path);
  });
}

/** Warns of each option whose doc comment gives its default without first saying what it does. */
export function validateOptionComments(app: Application): void {
  app.on(Application.EVENT_VALIDATE_PROJECT, (project) => {
    for (const property of project.getReflectionsByKind(ReflectionKind.Property))
      if (property.comment?.summary[0]?.text.startsWith("Default"))
        app.logger.warn(`The comment of ${property.getFriendlyFullName()} must say what it does before its default`);
  });
}

/** Links the playground from the sidebar. The option `sidebarLinks` would need the site's absolute URL. */
export function linkPlayground(app: Application): void {
  app.renderer.hooks.on("sidebar.begin", (context) => {
    const link = JSX.createElement("a", { href: context.relativeURL("playground/index.html") }, "Playground");
    return JSX.createElement("nav", { class: "tsd-navigation" }, link);
  });
}

function getSearchSection(page: Reflection): string | undefined {
  if (page.isDocument()) return String(page.frontmatter.group);
  if (page.isProject()) return "Project";
  if (page.getFullName().startsWith(UNSEARCHED_MODULE)) return undefined;
  // A module's page only lists its exports, so it is found by its name alone.
  return page.kindOf(ReflectionKind.Module) ? "Modules" : "Reference";
}

/** Empties TypeDoc's search index, which has no full text, and adds the metadata that src/search.ts queries. */
export function replaceSearch(app: Application): void {
  app.renderer.on(Renderer.EVENT_PREPARE_INDEX, (event) => {
    while (event.searchResults.length > 0) event.removeResult(event.searchResults.length - 1);
  });
  app.renderer.hooks.on("head.end", (context) =>
    JSX.createElement("script", { type: "module", src: context.relativeURL("assets/full-text-search.js") }),
  );
  app.renderer.hooks.on("content.begin", ({ page }) => {
    const model = page.model as Reflection;
    const section = getSearchSection(model);
    const attributes = [
      ["filter", `section:${section ?? "none"}`],
      ["filter", `name:${section ? model.name.toLowerCase() : "none"}`],
      ["meta", `title:${model.name}`],
    ].map(([type, value]) => ({ [`data-pagefind-${type}`]: value }));
    return JSX.createElement(JSX.Fragment, null, ...attributes.map((props) => JSX.createElement("span", props)));
  });
}
