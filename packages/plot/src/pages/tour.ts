// The guided tour. Every plot, and every number in its text, is computed on each call.
import { checkFunction, checkOptions, type OnProgress, sliceRows, toRows } from "@knnkit/core";
import { loadDiabetes, loadDigits, makeBlobs, makeMoons, makeNormal, makeUniform } from "@knnkit/datasets";
import {
  accuracy,
  confusionMatrix,
  crossPredict,
  KnnClassifier,
  KnnRegressor,
  pipeline,
  rSquared,
  selectK,
} from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { confusionPlot } from "../plots/confusion";
import { boundaryPlot, voronoiPlot } from "../plots/decision-regions";
import { contrastPlot, indexSpeedPlot } from "../plots/dimensionality";
import { errorCurvePlot } from "../plots/error-curve";
import { predictionPlot } from "../plots/prediction";
import { mapPlot } from "../plots/projection";
import { ballTreePlot, kdTreePlot } from "../plots/trees";
import { mahalanobisPlot, unitBallPlot } from "../plots/unit-balls";
import { PANEL_WIDTH } from "../render/svg";
import { embedPlot, html, type Markup, renderCard, renderPage } from "./html";
import { formatCount, formatPercent, formatScore } from "./numbers";

const PROJECTED_DIGIT_COUNT = 600;
const width = 400;

/** The options of `tourHtml`. */
export interface TourOptions {
  /** Called with `{ done, total }`, in sections, after each section of the tour. */
  readonly onProgress?: OnProgress;
}

function renderPanelCard(heading: string, description: string, svgs: readonly string[]): Markup {
  return renderCard(heading, description, html`<div class="panels">${svgs.map((svg) => embedPlot(svg))}</div>`, true);
}

function embedPlotWithCredit(svg: string, credit: string): Markup {
  return html`${embedPlot(svg)}<p class="credit">${credit}</p>`;
}

function renderVotingSection(): Markup[] {
  const { points, labels } = makeMoons({ rows: 300, noise: 0.3 });
  const kValues = Array.from({ length: 50 }, (_, index) => 3 * index + 1);
  const selectionOptions = { k: kValues, weights: "uniform", training: true } as const;
  const { best, curves } = selectK(new KnnClassifier(), points, labels, selectionOptions);
  const blobs = makeBlobs({ rows: 60, centers: 4, spread: 3 });
  return [
    renderPanelCard(
      "Voting",
      "A query gets the majority class of its k nearest training points. The dots are 300 training points, colored by class, and each region has the color of the class that is predicted there. A small k overfits the noise; a large k underfits the shape.",
      [1, best.k, kValues[kValues.length - 1]].map((k) => boundaryPlot(points, labels, { k, width: PANEL_WIDTH })),
    ),
    renderCard(
      "Choosing k",
      `The training error is 0 at k = 1, where each point is its own neighbor. The validation error is measured on held-out points. It is lowest at the dashed line, k = ${best.k}, with ${formatPercent(best.score)} accuracy.`,
      embedPlot(errorCurvePlot({ ...curves[0], scoreName: "accuracy" }, { chosen: best.k, width })),
    ),
    renderCard(
      "Voronoi cells",
      "A point's cell is the part of the plane to which it is the nearest point. Colors are classes. At k = 1, the decision boundary runs between cells of different colors.",
      embedPlot(voronoiPlot(blobs.points, blobs.labels, { width })),
    ),
  ];
}

function renderEvaluationSection(): Markup[] {
  const digits = loadDigits();
  const predictedDigits = crossPredict(new KnnClassifier({ k: 3 }), digits.points, digits.labels);
  const diabetes = loadDiabetes();
  const regressor = pipeline(new StandardScaler(), new KnnRegressor({ k: 15 }));
  const predictedValues = crossPredict(regressor, diabetes.points, diabetes.labels) as Float64Array;
  return [
    renderCard(
      "Classification",
      `With k = 3, cross-validation on ${formatCount(digits.labels.length)} handwritten digits gives ${formatPercent(accuracy(digits.labels, predictedDigits))} accuracy. Cells off the diagonal are errors. A darker cell holds a larger fraction of its actual class.`,
      embedPlotWithCredit(confusionPlot(confusionMatrix(digits.labels, predictedDigits), { width }), digits.credit),
    ),
    renderCard(
      "Regression",
      `A regressor averages its neighbors' targets. With k = 15, cross-validation on ${diabetes.labels.length} patients predicts diabetes progression with R² = ${formatScore(rSquared(diabetes.labels, predictedValues))}. Exact predictions lie on the dashed line.`,
      embedPlotWithCredit(predictionPlot(diabetes.labels, predictedValues, { width }), diabetes.credit),
    ),
  ];
}

function renderMetricSection(): Markup[] {
  const correlatedPoints = toRows(makeNormal({ rows: 400 })).map(([x, noise]) => [x, 0.6 * x + 0.4 * noise]);
  return [
    renderCard(
      "Minkowski metrics",
      "Each color is the set of points at distance 1 from the origin under one exponent p: a diamond for Manhattan (p = 1), a circle for Euclidean (p = 2), and a square for Chebyshev (p = ∞).",
      embedPlot(unitBallPlot({ width })),
    ),
    renderCard(
      "Mahalanobis distance",
      "This distance is measured in standard deviations of the data, which is gray. Each colored ellipse is at one distance from the mean. Distance grows slowest along the direction of greatest variance.",
      embedPlot(mahalanobisPlot(correlatedPoints, { width })),
    ),
  ];
}

function renderTreeSection(): Markup[] {
  const points = makeUniform({ rows: 400 });
  const options = { query: [0.58, 0.56], width };
  return [
    renderCard(
      "k-d tree",
      "The tree splits the plane recursively. To find the five blue neighbors of the red star, the search visits the orange cells. It skips the others, which cannot contain a nearer point.",
      embedPlot(kdTreePlot(points, options)),
    ),
    renderCard(
      "Ball tree",
      "Nested balls need only distances, so they support any true metric. The search descends through the dashed circles and visits the orange leaves. It skips the gray leaves.",
      embedPlot(ballTreePlot(points, options)),
    ),
  ];
}

function renderDimensionalitySection(): Markup[] {
  return [
    renderCard(
      "The curse of dimensionality",
      "Among 1,000 uniform points in many dimensions, the farthest point is barely farther than the nearest. Each color is one metric. Both axes are logarithmic.",
      embedPlot(contrastPlot({ width })),
    ),
    renderCard(
      "Index speed",
      "A tree skips fewer points as the dimension grows. Each color is one index, timed when this page was generated: 10 neighbors among 20,000 uniform points. Both axes are logarithmic.",
      embedPlot(indexSpeedPlot({ width })),
    ),
  ];
}

function renderProjectionSection(): Markup[] {
  const digits = loadDigits();
  const points = sliceRows(digits.points, 0, PROJECTED_DIGIT_COUNT);
  const labels = digits.labels.slice(0, PROJECTED_DIGIT_COUNT);
  return [
    renderPanelCard(
      "Dimensionality reduction",
      `${PROJECTED_DIGIT_COUNT} of the digits, reduced from 64 dimensions to 2 and colored by digit. PCA preserves the directions of greatest variance. t-SNE and UMAP preserve each point's neighbors, and separate the classes without using the labels.`,
      (["pca", "tsne", "umap"] as const).map((method) => mapPlot(points, labels, { method, width: PANEL_WIDTH })),
    ),
  ];
}

const SECTION_RENDERERS = [
  renderVotingSection,
  renderEvaluationSection,
  renderMetricSection,
  renderTreeSection,
  renderDimensionalitySection,
  renderProjectionSection,
];

/** Returns a guided tour of k-nearest neighbors as one self-contained HTML document. It takes a few seconds. */
export function tourHtml(options: TourOptions = {}): string {
  checkOptions("tourHtml", options, ["onProgress"]);
  const onProgress = checkFunction("onProgress", options.onProgress);
  const sections = SECTION_RENDERERS.map((renderSection, index) => {
    const cards = renderSection();
    onProgress?.({ done: index + 1, total: SECTION_RENDERERS.length });
    return cards;
  });
  return renderPage("A tour of nearest neighbors", "Every plot was computed when this page was generated.", sections);
}
