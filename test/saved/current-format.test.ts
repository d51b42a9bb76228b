// If a data section differs, the schema has changed: raise FORMAT_VERSION and add a migration. Never replace a fixture.
import { readFileSync } from "node:fs";
import { FORMAT_VERSION, getDataSection } from "@knnkit/core/internal";
import * as knnkit from "knnkit";
import { describe, expect, test } from "vitest";
import { computeResults, listSavedKinds } from "./current-format.ts";
import { withTolerance } from "./tolerance.ts";

const readFile = (version, fileName) => readFileSync(new URL(`fixtures/v${version}/${fileName}`, import.meta.url));

describe.each(Array.from({ length: FORMAT_VERSION - 1 }, (_, i) => i + 2))("format %i", (version) => {
  test.each(Object.entries(JSON.parse(readFile(version, "expected.json"))))(
    "%s gives the results that it gave before it was saved",
    (kind, expected) => {
      const instance = Reflect.get(knnkit, kind).fromBytes(readFile(version, `${kind}.knn`));
      expect(computeResults(instance, kind)).toEqual(withTolerance(expected));
    },
  );
});

test.each(listSavedKinds(knnkit))("%s writes the data section of its fixture, byte for byte", (kind) => {
  const bytes = readFile(FORMAT_VERSION, `${kind}.knn`);
  const rewritten = Reflect.get(knnkit, kind).fromBytes(bytes).toBytes();
  expect(Buffer.compare(getDataSection(rewritten), getDataSection(bytes))).toBe(0);
});
