import { toRows } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { createGpuSearcher } from "@knnkit/webgpu";
import { afterEach, describe, expect, test, vi } from "vitest";
import { generatePoints } from "../../indexes/test/reference";
import { device, expectScanResults } from "./device";

const points = generatePoints("normal", 1000, 32, 1, Float32Array);
const queries = generatePoints("normal", 2, 32, 2);
const index = new BruteForce(points);
/** The size of the float32 vectors of all points. */
const VECTOR_BYTES = 1000 * 32 * 4;

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

async function expectExact(searcher, searchedIndex = index) {
  const batch = await searcher.searchBatch(searchedIndex, queries, 5);
  expectScanResults(batch, toRows(points), index.metric, queries, () => ({ k: 5 }));
}

/** Records the buffers that are alive. An allocation that `isRefused` reports an out-of-memory error, as a device would. */
function trackBuffers(isRefused = () => false) {
  const buffers = new Set();
  const [createBuffer, popErrorScope] = [device.createBuffer.bind(device), device.popErrorScope.bind(device)];
  let pendingErrors = [];
  vi.spyOn(device, "createBuffer").mockImplementation((descriptor) => {
    // The out-of-memory scope is the outermost of three.
    if (isRefused(descriptor.size, buffers)) pendingErrors = [null, null, { message: "refused" }];
    const buffer = createBuffer(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    buffers.add(Object.assign(buffer, { destroy: () => buffers.delete(buffer) && destroy() }));
    return buffer;
  });
  vi.spyOn(device, "popErrorScope").mockImplementation(() => {
    const error = pendingErrors.shift();
    return popErrorScope().then((actual) => error ?? actual);
  });
  return buffers;
}

const countBuffers = (buffers, byteLength) => [...buffers].filter(({ size }) => size === byteLength).length;

describe.skipIf(!device)("a searcher's resources", () => {
  test("points beyond maxMemoryBytes are uploaded in turns", async () => {
    const buffers = trackBuffers();
    await using searcher = await createGpuSearcher({ device, maxMemoryBytes: 70_000 });
    for (let run = 0; run < 2; run++) await expectExact(searcher);
    // Of 8 shards, each takes 22,096 bytes.
    expect(countBuffers(buffers, VECTOR_BYTES / 8)).toBe(3);
    const wideIndex = new BruteForce([new Float32Array(1000)]);
    await expect(searcher.searchBatch(wideIndex, [new Float32Array(1000)], 1)).rejects.toMatchObject({
      code: "out-of-memory",
    });
  });

  test("a full device evicts another index or rejects, and close() frees every buffer", async () => {
    let maxCount = 0;
    const buffers = trackBuffers((size, alive) => size === VECTOR_BYTES && countBuffers(alive, size) >= maxCount);
    const searcher = await createGpuSearcher({ device });
    await expect(searcher.searchBatch(index, queries, 5)).rejects.toMatchObject({ code: "out-of-memory" });
    maxCount = 1;
    for (const searchedIndex of [index, new BruteForce(points), index]) await expectExact(searcher, searchedIndex);

    const pending = searcher.searchBatch(index, queries, 5);
    searcher.close();
    await expect(pending).rejects.toMatchObject({ code: "closed" });
    await expect(searcher.searchBatch(index, queries, 5)).rejects.toMatchObject({ code: "closed" });
    expect(buffers.size).toBe(0);
  });

  test("a failed WebGPU call rejects the search, and a lost device rejects all", async () => {
    const searcher = await createGpuSearcher({ device });
    const createBindGroup = device.createBindGroup.bind(device);
    vi.spyOn(device, "createBindGroup").mockImplementationOnce(({ layout }) =>
      createBindGroup({ layout, entries: [] }),
    );
    await expect(searcher.searchBatch(index, queries, 5)).rejects.toMatchObject({ code: "device-failed" });
    await expectExact(searcher);

    const pending = searcher.searchBatch(index, queries, 5);
    device.destroy();
    await expect(pending).rejects.toMatchObject({ code: "device-lost" });
    await expect(searcher.searchBatch(index, queries, 5)).rejects.toMatchObject({ code: "device-lost" });
    expectScanResults(index.searchBatch(queries, 5), toRows(points), index.metric, queries, () => ({ k: 5 }));
  });
});

describe("createGpuSearcher()", () => {
  test("rejects without an adapter", async () => {
    vi.stubGlobal("navigator", { gpu: { requestAdapter: async () => null } });
    await expect(createGpuSearcher()).rejects.toMatchObject({ code: "unsupported" });
  });

  test.each([{ device: {} }, { maxMemoryBytes: 0 }, { workers: -1 }, { adapter: 1 }])("rejects %o", async (options) => {
    await expect(createGpuSearcher(options)).rejects.toMatchObject({ parameter: Object.keys(options)[0] });
  });
});
