import { readContainer, writeContainer } from "@knnkit/core";
import { CacheList, decodeSection, encodeSection, getDataSection, LazyBytes } from "@knnkit/core/internal";
import { expect, test } from "vitest";
import { catchError } from "./catch-error";

const DATA = {
  numbers: [0.1, -0, Number.NaN, -Infinity],
  others: ["1", true, null, "\ud800", new Date(86_400_000)],
  arrays: [Float32Array.of(1, 2, 3).subarray(1), new Uint8Array(0), Int16Array.of(-5), Float16Array.of(0.5)],
  keys: JSON.parse('{"$": "number", "__proto__": 1}'),
};
const readThing = (bytes) => readContainer(bytes, { Thing: (data) => data });
const getFault = (bytes) => catchError(() => readThing(bytes)).fault;

test("readContainer() returns the data that was written, from a view at any offset", () => {
  const bytes = writeContainer("Thing", DATA);
  const shifted = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  const data = readThing(shifted);
  shifted.fill(0);
  expect(data).toEqual(DATA);
  expect(Object.keys(data.keys)).toEqual(["$", "__proto__"]);
  expect(readThing(bytes.buffer)).toEqual(DATA);
});

test("readContainer() distinguishes truncated, altered, foreign and newer bytes", () => {
  const bytes = writeContainer("Thing", DATA);
  for (let length = 1; length < bytes.length; length++) expect(getFault(bytes.subarray(0, length))).toBe("truncated");
  for (let offset = 24; offset < bytes.length; offset++) {
    expect(getFault(bytes.with(offset, bytes[offset] ^ 16))).toBe("altered");
  }
  expect([bytes.with(8, 1), bytes.with(12, 1)].map(getFault)).toEqual(["altered", "altered"]);
  expect(getFault(Buffer.concat([bytes, Buffer.alloc(16)]))).toBe("altered");
  expect(getFault(new TextEncoder().encode("species,island\n"))).toBe("foreign");
  expect(getFault(bytes.with(8, 3))).toBe("newer");
  expect(getFault(writeContainer("Other", {}))).toBe("other-kind");
  expect(catchError(() => readContainer(bytes, { Thing: ({ missing }) => missing.length })).fault).toBe("invalid");
  expect(catchError(() => readThing("model.knn"))).toMatchObject({ code: "invalid-type", parameter: "bytes" });
});

const circular = {};
circular.self = circular;

test.each([
  ["a map", new Map([[1, 2]])],
  ["a set", new Set([1])],
  ["a class instance", new URL("https://example.com")],
  ["an ArrayBuffer", new ArrayBuffer(8)],
  ["a bigint", 1n],
  ["a function", () => 1],
  ["undefined in an array", undefined],
  ["an invalid date", new Date(NaN)],
  ["a circular reference", circular],
])("writeContainer() refuses %s and names its path", (_, value) => {
  expect(catchError(() => writeContainer("Thing", { list: [0, value] }))).toMatchObject({
    code: "unsavable-value",
    parameter: expect.stringMatching(/^data\.list\.1/),
  });
});

test("caches are read back at their position, and do not change the data section", () => {
  const write = (caches) => writeContainer("Thing", { first: new CacheList(), second: new CacheList(caches), id: 7 });
  const links = new LazyBytes(2, (target) => target.set([4, 5]));
  const bytes = write([{ type: "graph", layoutVersion: 3, bytes: encodeSection({ links }) }]);
  const { first, second, id } = readThing(bytes);
  expect([first.caches, second.caches, id]).toMatchObject([[], [{ type: "graph", layoutVersion: 3 }], 7]);
  expect(decodeSection(second.caches[0].bytes).links.getUint16(0, true)).toBe(4 + 5 * 256);
  expect(getDataSection(bytes)).toEqual(getDataSection(write([])));
});
