export { loadFile } from "./files/load-file";
export { saveFile } from "./files/save-file";
