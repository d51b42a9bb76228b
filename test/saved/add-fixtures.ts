// Saves a file of each class that has none in the current format, with its results. Run it after `npm run build`.
// An existing file is never replaced, since every later release must open it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { FORMAT_VERSION } from "../../packages/core/dist/internal.js";
import * as knnkit from "../../packages/knnkit/dist/index.js";
import { computeResults, createInstance, listSavedKinds } from "./current-format.ts";

const directory = new URL(`fixtures/v${FORMAT_VERSION}/`, import.meta.url);
const resultsUrl = new URL("expected.json", directory);
mkdirSync(directory, { recursive: true });
const results = existsSync(resultsUrl) ? JSON.parse(readFileSync(resultsUrl, "utf8")) : {};
for (const kind of listSavedKinds(knnkit).filter((name) => !(name in results))) {
  const instance = await createInstance(knnkit, kind);
  results[kind] = computeResults(instance, kind);
  writeFileSync(new URL(`${kind}.knn`, directory), instance.toBytes());
}
writeFileSync(resultsUrl, `${JSON.stringify(results)}\n`);
