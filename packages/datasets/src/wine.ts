import { checkNoOptions } from "@knnkit/core/internal";
import bundle from "./data/wine.json";
import { createDataset, type Dataset } from "./dataset";

/** 178 Italian wines: 13 chemical measurements and 3 cultivars. */
export function loadWine(...extraArguments: never[]): Dataset<string> {
  checkNoOptions("loadWine", extraArguments);
  return createDataset(
    bundle,
    "S. Aeberhard and M. Forina (1992), from PARVUS; UCI Machine Learning Repository, CC BY 4.0; from scikit-learn",
  );
}
