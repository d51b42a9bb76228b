import { expect } from "vitest";

/** Matches the flattened `values`, each to `digitCount` decimals. */
export const matchClosely = (values, digitCount = 8) => values.flat().map((value) => expect.closeTo(value, digitCount));
