// The legend of the plot, which also shows the vote and sets the target of new points.
import type { Point2d } from "../data/axis";
import type { Scene } from "../data/scene";
import type { Vote } from "../model/vote";
import { getElement, setText } from "./dom";
import type { Palette } from "./palette";

const MAX_SINGLE_LINE_NAME_LENGTH = 14;

function getDescendant<Type extends HTMLElement>(parent: Element, selector: string): Type {
  return parent.querySelector(selector) as Type;
}

/** Lists the classes of a scene and selects the first, or shows the color ramp of a regression. */
export function renderLegend({ task, classNames, targetAxis }: Scene, { colors }: Palette): void {
  const { content } = getElement<HTMLTemplateElement>("class-row");
  const rows = classNames.map((name, classIndex) => {
    const row = content.children[0].cloneNode(true) as HTMLElement;
    row.style.setProperty("--color", colors[classIndex]);
    getDescendant(row, ".class-name").textContent = name;
    getDescendant<HTMLInputElement>(row, "input").checked = classIndex === 0;
    return row;
  });
  getElement("classes").replaceChildren(...rows);
  // The line's height is fixed for a scene, because a change would move the plot under the pointer.
  const hasLongName = [targetAxis.title, ...classNames].some(({ length }) => length > MAX_SINGLE_LINE_NAME_LENGTH);
  getElement("prediction").style.setProperty("--line-count", hasLongName ? "2" : "1");
  getElement("class-votes").hidden = task === "regression";
  getElement("target-scale").hidden = task !== "regression";
  if (task !== "regression") return;
  setText("color-title", targetAxis.title);
  getElement("color-ramp").style.background = `linear-gradient(to right, ${colors.join()})`;
  getElement<HTMLInputElement>("new-value").value = String(Number(targetAxis.toValue(0).toPrecision(8)));
}

/** Returns the class index or the value of a new point. If the value is invalid, it reports that at the input. */
export function readNewTarget({ task }: Scene): number | undefined {
  if (task === "classification")
    return Array.from(getElement("classes").querySelectorAll("input")).findIndex(({ checked }) => checked);
  const input = getElement<HTMLInputElement>("new-value");
  return input.reportValidity() ? input.valueAsNumber : undefined;
}

function formatPrediction({ task, classNames, targetAxis }: Scene, vote: Vote | undefined): string {
  if (!vote) return "No prediction";
  if (task === "regression") return `Predicted ${targetAxis.title}: ${targetAxis.formatValue(vote.prediction)}`;
  return `Predicted class: ${classNames[vote.prediction]} (${formatFraction(vote, vote.prediction)})`;
}

function formatFraction(vote: Vote | undefined, classIndex: number): string {
  return `${Math.round(100 * (vote?.fractionByClass.get(classIndex) ?? 0))}%`;
}

/** Shows the coordinates of the query point, its prediction and each class's fraction of the vote. */
export function renderVote(scene: Scene, queryPoint: Point2d, vote: Vote | undefined): void {
  for (const [classIndex, row] of Array.from(getElement("classes").children).entries())
    getDescendant(row, "i").style.width = getDescendant(row, "b").textContent = formatFraction(vote, classIndex);
  const coordinates = [scene.xAxis, scene.yAxis].map(
    (axis, index) => `${axis.title} = ${axis.formatValue(axis.toValue(queryPoint[index]))}`,
  );
  setText("query-coordinates", coordinates.join("\n"));
  setText("prediction", formatPrediction(scene, vote));
  setText("vote-notes", vote?.notes.join(" ") ?? "");
}
