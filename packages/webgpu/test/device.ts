// The device that the tests share. It has WebGPU's default limits.
import { toRows } from "@knnkit/core";
import { expect } from "vitest";
import { create } from "webgpu";
import { scanExactly, toPlainResult } from "../../indexes/test/reference";

const gpu = create([]);

/** A new device, or undefined without an adapter. */
export async function requestTestDevice() {
  return (await gpu.requestAdapter())?.requestDevice();
}

export const device = await requestTestDevice();
if (!device && process.env.CI) throw new Error("CI is set, so the WebGPU tests must run, but there is no adapter");

/** Expects the results of a float64 scan of `rows`, in which a removed row is undefined. */
export function expectScanResults(batch, rows, metric, queries, getOptions) {
  const expected = toRows(queries).map((query, i) => scanExactly(rows, metric, query, getOptions(i)));
  expect(Array.from(batch, toPlainResult)).toEqual(expected);
}
