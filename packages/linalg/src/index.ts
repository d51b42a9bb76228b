export { cholesky } from "./cholesky";
export { type Eigenpairs, symmetricEigen } from "./eigen";
export { inverse } from "./inverse";
export { covariance, mean, meanAndVariance } from "./moments";
export { type PrincipalComponents, principalComponents, project } from "./principal-components";
export { type PrincipalDirectionsOptions, principalDirections } from "./principal-directions";
export { multiply, multiplyTransposed } from "./product";
export { pseudoInverse } from "./pseudo-inverse";
export { whitening } from "./whitening";
