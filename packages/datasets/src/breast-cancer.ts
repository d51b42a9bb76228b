import { checkNoOptions } from "@knnkit/core/internal";
import bundle from "./data/breast-cancer.json";
import { createDataset, type Dataset } from "./dataset";

/** 569 breast masses: 30 measurements of cell nuclei, malignant or benign. */
export function loadBreastCancer(...extraArguments: never[]): Dataset<string> {
  checkNoOptions("loadBreastCancer", extraArguments);
  return createDataset(
    bundle,
    "W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995); UCI Machine Learning Repository, CC BY 4.0; from scikit-learn",
  );
}
