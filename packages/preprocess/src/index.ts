export { StandardScaler, type StandardScalerOptions } from "./standard-scaler";
export type { DenseOutput, Transformer } from "./transformer";
