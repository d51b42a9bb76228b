import { checkNoOptions } from "@knnkit/core/internal";
import bundle from "./data/iris.json";
import { createDataset, type Dataset } from "./dataset";

/** 150 iris flowers: 4 measurements and 3 species. */
export function loadIris(...extraArguments: never[]): Dataset<string> {
  checkNoOptions("loadIris", extraArguments);
  return createDataset(bundle, "R. A. Fisher (1936); UCI Machine Learning Repository, CC BY 4.0; from scikit-learn");
}
