import { checkNoOptions } from "@knnkit/core/internal";
import bundle from "./data/digits.json";
import { createDataset, type Dataset } from "./dataset";

/** 1,797 handwritten digits: 8 × 8 pixels of 0..16, labeled 0..9. */
export function loadDigits(...extraArguments: never[]): Dataset<number> {
  checkNoOptions("loadDigits", extraArguments);
  return createDataset(
    bundle,
    "E. Alpaydin and C. Kaynak (1998); UCI Machine Learning Repository, CC BY 4.0; from scikit-learn",
  );
}
