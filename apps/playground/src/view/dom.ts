import { hasErrorCode, relocateError } from "@knnkit/core/internal";

/** Returns the element with this id. */
export function getElement<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Returns the `<select>` with this id. */
export function getSelect(id: string): HTMLSelectElement {
  return getElement(id);
}

/** Sets the text of the element with this id. Equal text is left alone, so that screen readers do not repeat it. */
export function setText(id: string, text: string): void {
  if (getElement(id).textContent !== text) getElement(id).textContent = text;
}

/** Creates a `<span>` of plain text with inline styles. */
export function createSpan(text: string, style: Partial<CSSStyleDeclaration>): HTMLElement {
  const span = document.createElement("span");
  span.textContent = text;
  Object.assign(span.style, style);
  return span;
}

/** Returns the message of `error`, in which an option that has a control is replaced with the control's label. */
function formatError(error: unknown): string {
  if (!hasErrorCode(error)) return error instanceof Error ? error.message : String(error);
  const control = error.parameter ? document.getElementById(error.parameter) : null;
  const label = control?.closest("label")?.firstChild?.textContent?.trim();
  const details = control?.closest("details");
  if (details) details.open = true;
  return (label ? relocateError(error, { parameter: label }) : error).message;
}

/** Shows `error` in the alert with this id until `clearError`. A new message is scrolled into view. */
export function showError(id: string, subject: string, error: unknown): void {
  const alert = getElement(id);
  const paragraph = alert.firstElementChild as HTMLElement;
  const text = `${subject}: ${formatError(error)}`;
  if (!alert.hidden && paragraph.textContent === text) return;
  paragraph.textContent = text;
  alert.hidden = false;
  alert.parentElement?.scrollIntoView({ block: "nearest" });
  alert.scrollIntoView({ block: "nearest" });
}

/** Hides the alert with this id. */
export function clearError(id: string): void {
  getElement(id).hidden = true;
}
