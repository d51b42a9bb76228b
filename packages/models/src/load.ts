import type { SavedBytes, SavedFunctions } from "@knnkit/core";
import { readEstimator } from "@knnkit/core/internal";
import { INDEX_CLASSES } from "@knnkit/indexes/internal";
import { Pipeline } from "./pipeline/pipeline";
import { STEP_CLASSES } from "./pipeline/step-classes";
import type { LoadedModel } from "./pipeline/steps";

/** Loads a model, a transformer or a pipeline, together with the `notes` that were passed to its `toBytes`. */
export function loadWithNotes<Loaded = LoadedModel>(
  bytes: SavedBytes,
  functions: SavedFunctions = {},
): { model: Loaded; notes: unknown } {
  const classes = [...STEP_CLASSES, Pipeline];
  return readEstimator<unknown>(bytes, classes, { functions, classes, indexClasses: INDEX_CLASSES }) as {
    model: Loaded;
    notes: unknown;
  };
}

/**
 * Loads a model, a transformer or a pipeline of any kind from the result of its `toBytes`. `kind` names its class. A class's
 * own `fromBytes` checks the kind, and keeps a bundle smaller.
 */
export function loadModel<Loaded = LoadedModel>(bytes: SavedBytes, functions?: SavedFunctions): Loaded {
  return loadWithNotes<Loaded>(bytes, functions).model;
}
