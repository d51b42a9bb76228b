export { loadFile, saveFile } from "@knnkit/core/node";
export { type FashionMnist, type FashionMnistOptions, loadFashionMnist } from "@knnkit/datasets/node";
export { openCollection } from "@knnkit/store/node";
