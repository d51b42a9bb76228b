export { assignLists, getBuildByteLength, mapVectors, storeBasis, storeCentroids, storeRows } from "./build";
export { getSearchByteLength, search } from "./search";
