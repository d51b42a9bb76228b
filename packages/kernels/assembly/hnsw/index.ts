export { findParents, linkBack, linkRun } from "./build";
export { encodeBasis, encodeNodes } from "./encode";
export { encodeLinks } from "./encode-links";
export { computeRelativeDistance, fillLinks } from "./fill-links";
export { getScratchByteLength } from "./layout";
export { search } from "./search";
