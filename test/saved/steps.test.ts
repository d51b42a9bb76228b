import { STEP_CASES } from "./cases/estimators.ts";
import { defineEstimatorTests } from "./estimator-suite.ts";

defineEstimatorTests("steps", STEP_CASES);
