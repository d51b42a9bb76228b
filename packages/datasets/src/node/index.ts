export { type FashionMnist, type FashionMnistOptions, loadFashionMnist } from "./fashion-mnist";
