// The plotted scene, the model fitted on it and the query point, and what is redrawn when each changes.
import type { Point2d } from "./data/axis";
import type { PointSet, Scene } from "./data/scene";
import { type FittedModel, fitModel, type ModelSettings } from "./model/fit-model";
import { chooseGridSize, predictGrid } from "./model/prediction-grid";
import { explainVote } from "./model/vote";
import { renderAxes, renderHorizontalTicks } from "./view/axes";
import { clearError, getElement, getSelect, setText, showError } from "./view/dom";
import { drawGrid, drawPoints, drawQuery } from "./view/layers";
import { createPalette, type Palette } from "./view/palette";
import { readNewTarget, renderLegend, renderVote } from "./view/vote-panel";

/** The scores are debounced, so that they never slow a drag of the slider. */
const SCORE_DELAY_MS = 150;
const MIN_SCORED_POINT_COUNT = 3;
/** The maximum distance from the query point to the point that Remove takes, in CSS pixels. */
const REMOVAL_RADIUS = 24;

function readModelSettings(pointCount: number): ModelSettings {
  const k = Math.min(getElement<HTMLInputElement>("k").valueAsNumber, Math.max(pointCount, 1));
  const [metric, weights, index] = ["metric", "weights", "index"].map((id) => getSelect(id).value);
  return { k, metric, weights, index } as ModelSettings;
}

function clampCoordinate(coordinate: number): number {
  return Math.max(-1, Math.min(1, coordinate));
}

/** Edits and draws the current scene. */
export class PlotController {
  /** The position whose prediction is shown. */
  queryPoint: Point2d = [0, 0];
  private scene!: Scene;
  private palette!: Palette;
  /** Undefined without points, after a failed fit, and between an edit and the next redraw. */
  private model: FittedModel | undefined;
  private animationFrame = 0;
  private scoreTimer = 0;

  /** Switches to another scene. */
  showScene(scene: Scene): void {
    this.scene = scene;
    this.palette = createPalette(scene);
    renderLegend(scene, this.palette);
    this.invalidateModel();
  }

  /** Adds a point at the query point. */
  addPoint(): void {
    const { points, targets } = this.scene.history.current;
    const target = readNewTarget(this.scene);
    if (target !== undefined) this.applyEdit({ points: [...points, this.queryPoint], targets: [...targets, target] });
  }

  /** Removes the point nearest to the query point, if one is within `REMOVAL_RADIUS`. */
  removePoint(): void {
    const { points, targets } = this.scene.history.current;
    const id = this.findRemovalCandidate();
    if (id >= 0) this.applyEdit({ points: points.toSpliced(id, 1), targets: targets.toSpliced(id, 1) });
  }

  /** Removes all points. */
  clearPoints(): void {
    if (this.scene.history.current.points.length > 0) this.applyEdit({ points: [], targets: [] });
  }

  /** Undoes the latest edit of the current scene. */
  undoEdit(): void {
    this.scene.history.undoEdit();
    this.invalidateModel();
  }

  /** Moves the query point, and shows its neighbors and prediction. */
  moveQuery([x, y]: Point2d = this.queryPoint): void {
    this.queryPoint = [clampCoordinate(x), clampCoordinate(y)];
    const { model, scene, queryPoint } = this;
    const vote = model && explainVote(model, queryPoint);
    const isRemoving = getElement<HTMLInputElement>("tool-remove").checked;
    const removalCandidate = isRemoving ? scene.history.current.points[this.findRemovalCandidate()] : undefined;
    drawQuery(queryPoint, vote?.neighborGroups ?? [], this.palette, removalCandidate);
    renderVote(scene, queryPoint, vote);
  }

  /** Refits and redraws before the next frame. Several calls in one frame cause one redraw. */
  scheduleRedraw(): void {
    cancelAnimationFrame(this.animationFrame);
    clearTimeout(this.scoreTimer);
    this.animationFrame = requestAnimationFrame(() => this.redrawPlot());
  }

  /** Returns the id of the point to remove, or −1. Among coincident points, it is the latest. */
  private findRemovalCandidate(): number {
    const [queryX, queryY] = this.queryPoint;
    const distances = this.scene.history.current.points.map(([x, y]) => Math.hypot(x - queryX, y - queryY));
    const maxDistance = (2 * REMOVAL_RADIUS) / getElement("plot-area").clientWidth;
    return distances.lastIndexOf(Math.min(maxDistance, ...distances));
  }

  private applyEdit(pointSet: PointSet): void {
    this.scene.history.applyEdit(pointSet);
    this.invalidateModel();
  }

  private invalidateModel(): void {
    this.model = undefined;
    getElement<HTMLButtonElement>("undo").disabled = !this.scene.history.canUndo;
    this.scheduleRedraw();
  }

  /** Fits the model and returns its grid. After a failure there is neither, so no stale prediction stays on screen. */
  private refitModel(settings: ModelSettings): Float64Array | undefined {
    const { task, history } = this.scene;
    try {
      this.model = history.current.points.length > 0 ? fitModel(task, history.current, settings) : undefined;
      const grid = this.model && predictGrid(this.model, chooseGridSize(this.model));
      clearError("model-error");
      return grid;
    } catch (error) {
      this.model = undefined;
      showError("model-error", "The model cannot be fitted", error);
      return undefined;
    }
  }

  private redrawPlot(): void {
    const start = performance.now();
    const { scene, palette } = this;
    const pointCount = scene.history.current.points.length;
    const settings = readModelSettings(pointCount);
    setText("k-value", `k = ${settings.k}`);
    getElement("origin").hidden = settings.metric !== "cosine";
    renderAxes(scene);
    renderHorizontalTicks("color-ticks", scene.targetAxis);
    drawGrid(this.refitModel(settings), palette);
    drawPoints(scene.history.current, palette);
    this.moveQuery();
    const { duration } = performance.measure("redraw", { start });
    setText(
      "timing",
      `${pointCount.toLocaleString("en-US")} ${pointCount === 1 ? "point" : "points"}, drawn in ${Math.round(duration)} ms`,
    );

    const { model } = this;
    const hasScores = model !== undefined && pointCount >= MIN_SCORED_POINT_COUNT;
    getElement("score-panel").hidden = !hasScores;
    if (hasScores) this.scoreTimer = window.setTimeout(() => this.showScores(model), SCORE_DELAY_MS);
  }

  private async showScores(model: FittedModel): Promise<void> {
    try {
      const { renderScores } = await import("./view/score-panel");
      if (model === this.model) renderScores(model, Number(getElement<HTMLInputElement>("k").max));
    } catch (error) {
      getElement("score-panel").hidden = true;
      showError("model-error", "The scores cannot be computed", error);
    }
  }
}
