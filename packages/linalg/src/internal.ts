export { computePrincipalComponents, type RowOrderStrategy } from "./principal-components";
export { computeRoundedScatter } from "./rounded-scatter";
