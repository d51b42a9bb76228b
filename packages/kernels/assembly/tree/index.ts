export { searchBox } from "./box-search";
export { buildBallTree, getBallScratchBytes } from "./build-ball";
export { buildKdTree, getKdScratchBytes } from "./build-kd";
export { getPairResumeRow, getPairScratchBytes, listPairs } from "./pairs";
export { getSearchScratchBytes, searchTree } from "./search";
export { convertRowsToSortedIds, getIdSortScratchBytes } from "./sort-ids";
export { sortQueries } from "./sort-queries";
