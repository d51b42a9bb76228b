export { packPanel } from "./pack";
export { addProduct, addRoundedProduct } from "./tiles";
export { addScaled, computeDot, rotateVectors } from "./vectors";
export { setWorkspace } from "./workspace";
