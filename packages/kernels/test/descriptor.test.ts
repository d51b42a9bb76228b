import { expect, test } from "vitest";
import { encodeDescriptor, pushDescriptor, withScratch } from "../src";

enum Field {
  rowCount,
  scale,
  codesOffset,
}

test("pushDescriptor() writes each field at its enum position, whatever the order of the properties", () => {
  const values = { codesOffset: 2 ** 32 - 1, unrelated: "text", rowCount: -7, scale: 0.1 };
  const stored = withScratch((memory) => {
    const index = pushDescriptor(memory, encodeDescriptor(Field, values)) / 8;
    return [...memory.f64.subarray(index, index + 3)];
  });
  expect(stored).toEqual([-7, 0.1, 2 ** 32 - 1]);
});
