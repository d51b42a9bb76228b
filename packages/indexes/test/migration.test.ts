// test/saved checks the results of every format 1 fixture. These tests cover what the migration does with other input.
import { LoadError, readContainer, writeContainer } from "@knnkit/core";
import { loadIndex } from "@knnkit/indexes";
import { deserializeIndex, INDEX_CLASSES, migrateIndexV1 } from "@knnkit/indexes/internal";
import { expect, test } from "vitest";
import { readFixture } from "../../../test/saved/fixture-files";
import { damage } from "../../core/test/damage";
import { migrateIndexContentV1 } from "../src/serialization/v1/migrate";

const CORRUPTION_COUNT = 100;

test.each(["BruteForce", "KdTree", "SparseIndex"])(
  "corrupt format 1 content of a %s loads, or is a LoadError",
  (kind) => {
    const bytes = readFixture("indexes", `${kind}-segments`);
    let rejectedCount = 0;
    for (let seed = 0; seed < CORRUPTION_COUNT; seed++) {
      const content = damage(readContainer(new Uint8Array(bytes), { [kind]: (saved) => saved }), seed);
      // Only the released build writes format 1 containers, so a format 2 one carries the content.
      const load = (saved) => deserializeIndex(INDEX_CLASSES, migrateIndexContentV1(kind, saved));
      let index = null;
      try {
        index = readContainer(writeContainer(kind, content), { [kind]: load });
      } catch (error) {
        expect(error, `seed ${seed}`).toBeInstanceOf(LoadError);
        rejectedCount++;
        continue;
      }
      expect(index.within(new Array(index.cols).fill(0), Infinity).ids.sort()).toEqual(index.ids());
    }
    expect(rejectedCount).toBeGreaterThan(CORRUPTION_COUNT / 10);
  },
);

test("migrateIndexV1() converts a nested container as loadIndex() does", () => {
  const bytes = readFixture("indexes", "KdTree-segments");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  expect(deserializeIndex(INDEX_CLASSES, migrateIndexV1(view)).toBytes()).toEqual(loadIndex(bytes).toBytes());
});
