export { computeCandidateDistances, finalizeCandidates, resetCandidateBuffers } from "./candidates";
export { measure } from "./distances";
export { areElementsFinite } from "./finite";
export { sortCandidates } from "./sort";
