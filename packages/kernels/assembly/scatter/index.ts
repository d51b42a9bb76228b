export { packWords } from "./pack";
export { addScatter } from "./tiles";
