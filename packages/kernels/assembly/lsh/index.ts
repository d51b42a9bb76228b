export { fillBuckets, hashRows } from "./build";
export { computeFeatures, getWorkspaceByteLength } from "./project";
export { getSearchByteLength, search } from "./search";
