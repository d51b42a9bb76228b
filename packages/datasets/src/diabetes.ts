import { checkNoOptions } from "@knnkit/core/internal";
import bundle from "./data/diabetes.json";
import { createDataset, type Dataset } from "./dataset";

/** 442 diabetes patients: 10 unscaled measurements, and the disease's progress a year later. For regression. */
export function loadDiabetes(...extraArguments: never[]): Dataset<number> {
  checkNoOptions("loadDiabetes", extraArguments);
  return createDataset(bundle, "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004); from scikit-learn");
}
