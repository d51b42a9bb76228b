import { toRows } from "@knnkit/core";
import { readIdx, readNpy } from "@knnkit/datasets";
import { expect, test } from "vitest";
import { expectError } from "./expect-error";
import fixtures from "./fixtures/npy.json";

// A view at an odd offset, as a small Buffer from Node's pool may be.
const readFixture = (name) => Buffer.concat([Buffer.alloc(3), Buffer.from(fixtures[name], "base64")]).subarray(3);

test.each(["f2", "f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "fortran"])(
  "readNpy() reads %s",
  (name) => {
    expect(readNpy(readFixture(name))).toMatchObject({ rows: 2, cols: 3 });
    expect([...readNpy(readFixture(name)).data]).toEqual([1, 2, 3, 4, 5, 100]);
  },
);

test.each([
  ["a big-endian type", "{'descr': '>f8', 'fortran_order': False, 'shape': (1, 2), }", "writeDoubleBE"],
  ["the native byte order", "{'descr': '=f8', 'fortran_order': False, 'shape': (1, 2), }", "writeDoubleLE"],
  ["a double-quoted header", '{"shape": (1, 2), "descr": "<f8", "fortran_order": False}', "writeDoubleLE"],
])("readNpy() reads %s, and leaves the input unchanged", (_, header, writeMethod) => {
  const file = Buffer.from(`\x93NUMPY\x01\0\x76\0${header.padEnd(117)}\n${"\0".repeat(16)}`, "latin1");
  file[writeMethod](-2.25, file[writeMethod](1.5, 128));
  const original = Buffer.from(file);
  expect(readNpy(file)).toEqual({ data: Float64Array.of(1.5, -2.25), rows: 1, cols: 2 });
  expect(file).toEqual(original);
});

test("readNpy() maps the first axis to rows", () => {
  expect(toRows(readNpy(readFixture("vector")))).toEqual([[1], [2], [3]]);
  expect([...readNpy(readFixture("boolean")).data]).toEqual([0, 0, 1, 1, 1, 1]);
  for (const name of ["cube", "fortran cube"]) {
    expect(readNpy(readFixture(name))).toEqual({
      data: Uint8Array.from({ length: 12 }, (_, i) => i),
      rows: 2,
      cols: 6,
    });
  }
});

test("readNpy() rejects what it cannot read exactly", () => {
  expectError(() => readNpy(readFixture("complex")), { code: "invalid-type" });
  expectError(() => readNpy(readFixture("text")), { code: "invalid-type" });
  expectError(() => readNpy(readFixture("huge")), { code: "unsafe-integer" });
  expectError(() => readNpy(readFixture("f4").subarray(0, -4)), { code: "length-mismatch" });
  expectError(() => readNpy(Buffer.from("a,b\n1,2\n3,4")), { code: "invalid-format" });
  expectError(() => readNpy("points.npy"), { code: "invalid-type", parameter: "bytes" });
});

test("readIdx() reads big-endian values and checks the length", () => {
  const file = Buffer.from("00000b03" + "000000010000000200000001" + "0102fffe", "hex");
  expect(readIdx(file)).toEqual({ data: Int16Array.of(258, -2), rows: 1, cols: 2 });
  expectError(() => readIdx(file.subarray(0, -1)), { code: "length-mismatch" });
  expectError(() => readIdx(Buffer.from("1f8b0800", "hex")), { code: "invalid-format" });
});
