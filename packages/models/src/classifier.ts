export {
  type ClassifierNeighbor,
  KnnClassifier,
  type KnnClassifierOptions,
  RadiusClassifier,
  type RadiusClassifierOptions,
} from "./voting/classifier";
