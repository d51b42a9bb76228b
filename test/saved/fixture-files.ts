import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** Returns the URL of a file in a group of fixtures: "indexes", "models", "steps" or "command". */
export const getFixtureUrl = (group, fileName) => new URL(`fixtures/v1/${group}/${fileName}`, import.meta.url);

/** Returns the bytes that the released build saved for a case. */
export const readFixture = (group, name) => gunzipSync(readFileSync(getFixtureUrl(group, `${name}.knn.gz`)));

/** Returns what the released build answered, by case name. */
export const readExpected = (group) => JSON.parse(readFileSync(getFixtureUrl(group, "expected.json"), "utf8"));
