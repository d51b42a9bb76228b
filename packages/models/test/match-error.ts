import { expect } from "vitest";

/** Matches an error by its code and, optionally, by `parameter`, `row` and `column`. */
export const matchError = (code, location = {}) => expect.objectContaining({ code, ...location });
