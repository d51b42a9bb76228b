export { type BoundaryOptions, boundaryPlot, voronoiPlot } from "./boundaries";
export { classColor } from "./colors";
export { type MapPlotOptions, mapPlot } from "./maps";
export { reportHtml } from "./pages/report";
export type { ReportClass, ReportColumn, ReportData } from "./pages/report-data";
export type { ScatterOptions } from "./plane";
export { confusionPlot, type ErrorCurveOptions, errorCurvePlot, predictionPlot, type ScoresByK } from "./scores";
export type { PictureOptions } from "./svg";
