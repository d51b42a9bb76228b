import { MODEL_CASES } from "./cases/estimators.ts";
import { defineEstimatorTests } from "./estimator-suite.ts";

defineEstimatorTests("models", MODEL_CASES);
