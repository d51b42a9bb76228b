// Digests stand for the terms and categories that a transformer counts but does not name, so that a saved file can
// count them without holding their text. Saved files depend on these exact values.
import type { Label } from "@knnkit/core";

/** A Unicode noncharacter, which no real text starts with. It also sorts a digest after every other string. */
const DIGEST_PREFIX = "\uffff";

/** Whether `value` is a result of `computeDigest`. */
export function isDigest(value: unknown): boolean {
  return typeof value === "string" && value[0] === DIGEST_PREFIX;
}

/** A 53-bit hash of the type and the text of `value`. The digest of a digest is itself. */
export function computeDigest(value: Label): string {
  if (isDigest(value)) return value as string;
  const text = `${typeof value} ${value} `;
  let [high, low] = [0x243f6a88, 0x13198a2e];
  for (let i = 0; i < text.length; i++) {
    high = Math.imul(high ^ text.charCodeAt(i), 0x85ebca6b) + (low >>> 13);
    low = Math.imul(low ^ high ^ (high >>> 16), 0xc2b2ae35);
  }
  return DIGEST_PREFIX + ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36);
}
