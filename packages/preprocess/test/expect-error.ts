import { expect } from "vitest";

/** Expects `action` to throw an error with these fields. */
export function expectError(action, fields) {
  expect(action).toThrow(expect.objectContaining(fields));
}
