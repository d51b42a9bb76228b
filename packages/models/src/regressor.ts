export type { Estimates } from "./targets";
export { KnnRegressor, RadiusRegressor, type RadiusRegressorOptions, type RegressorNeighbor } from "./voting/regressor";
