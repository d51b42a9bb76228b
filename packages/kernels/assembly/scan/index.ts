export { encodeRows, fillLeaves, projectRows } from "./build";
export { getScratchBytes, search } from "./search";
