// Pages are assembled with one template tag, which escapes every value that is not already markup.
import { escape as escapeText } from "html-escaper";
import { STYLE_SHEET } from "./style";

/** Text that is already HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

/** A value in a template. `undefined` and `false` render nothing. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

function renderContent(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(renderContent).join("");
  return content === undefined || content === false ? "" : escapeText(String(content));
}

/** A template tag that escapes strings. */
export function html(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + renderContent(contents[index])).join(""));
}

/** Embeds SVG that this package rendered. A scrollable plot keeps its size on a narrow page. */
export function embedPlot(svg: string, isScrollable: boolean = false): Markup {
  return html`<div class="plot${isScrollable && " scrollable"}">${new Markup(svg)}</div>`;
}

/** Renders a section with a heading and a description. A wide one fills a row. */
export function renderCard(heading: string, description: Content, body: Content, isWide: boolean = false): Markup {
  return html`<section class="card${isWide && " wide"}"><h2>${heading}</h2><p class="description">${description}</p>${body}</section>\n`;
}

/** Renders an HTML document that runs no script and loads no resource. */
export function renderPage(title: string, subtitle: Content, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE_SHEET)}</style>
</head>
<body>
<header><p class="brand">knnkit</p><h1>${title}</h1><p class="subtitle">${subtitle}</p></header>
<main>${body}</main>
</body>
</html>
`.text;
}
