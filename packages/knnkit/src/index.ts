export * from "@knnkit/core";
export * from "@knnkit/datasets";
export * from "@knnkit/indexes";
export * from "@knnkit/linalg";
export * from "@knnkit/manifold";
export * from "@knnkit/metrics";
export * from "@knnkit/models";
export * from "@knnkit/preprocess";
