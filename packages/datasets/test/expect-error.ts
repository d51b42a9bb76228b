import { expect } from "vitest";

/** Asserts that `action` throws an error with `fields`. */
export const expectError = (action, fields) => expect(action).toThrow(expect.objectContaining(fields));
