// Damages a saved state, so that it can be packed again under a right checksum.
import { createRandom } from "@knnkit/core";

const VALUES = [
  0,
  1,
  -1,
  2,
  7,
  0.5,
  255,
  1e5,
  2 ** 31,
  2 ** 32 - 1,
  1e300,
  Number.NaN,
  Infinity,
  null,
  undefined,
  "x",
  true,
  [],
  {},
];
const WORDS = [0, 1, 0xffffffff, 0xfffffffe, 0x7ff80000, 0x7ff00000, 0x7fc00000, 0x7fffffff, 0x80000000, 16, 64];

function placesIn(holder) {
  return Object.keys(holder).flatMap((key) => {
    const value = holder[key];
    const isBranch = typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
    return [{ holder, key }, ...(isBranch ? placesIn(value) : [])];
  });
}

/** Changes one value of the state, or words in one of its arrays, or that array's length. Returns the state. */
export function damage(state, seed) {
  const random = createRandom(seed);
  const pick = (list) => list[random.integer(list.length)];
  const places = placesIn(state);
  const arrays = places.filter(({ holder, key }) => ArrayBuffer.isView(holder[key]) && holder[key].byteLength >= 8);
  if (arrays.length === 0 || random.uniform() < 0.4) {
    const { holder, key } = pick(places);
    holder[key] =
      typeof holder[key] === "number" && random.uniform() < 0.4 ? holder[key] + pick([-1, 1, 8]) : pick(VALUES);
    if (Array.isArray(holder)) holder[key] ??= null;
    return state;
  }
  const { holder, key } = pick(arrays);
  const { buffer, byteOffset, byteLength, constructor: Type } = holder[key];
  if (random.uniform() < 0.1) {
    holder[key] = new Type(buffer.slice(byteOffset, byteOffset + 8 * random.integer(byteLength >> 3)));
    return state;
  }
  const view = new DataView(buffer, byteOffset, byteLength);
  for (let count = pick([1, 1, 3, 100]); count > 0; count--) {
    view.setUint32(
      4 * random.integer(byteLength >> 2),
      random.uniform() < 0.6 ? pick(WORDS) : random.integer(2 ** 32),
      true,
    );
  }
  return state;
}
