import { OutOfMemoryError } from "@knnkit/core";
import { Block, EUCLIDEAN, FLOAT64, measureModule } from "@knnkit/kernels";
import { expect, test } from "vitest";

function createFilledBlock(size, value) {
  const block = new Block();
  block.withWriteAccess(0, size, (memory, base) => {
    memory.u8.fill(value, base, base + size);
    return size;
  });
  return block;
}

const readEndBytes = (block) => block.withReadAccess(({ u8 }, base) => [u8[base], u8[base + block.size - 1]]);

test("small blocks survive evictions, and all stay cached in one memory once they are used repeatedly", () => {
  const blocks = Array.from({ length: 20 }, (_, i) => createFilledBlock(4_000_000, i));
  for (let round = 0; round < 5; round++) expect(blocks.map(readEndBytes)).toEqual(blocks.map((_, i) => [i, i]));
  const locations = blocks.map((block) => block.withReadAccess((memory, base) => ({ memory, base })));
  expect(new Set(locations.map(({ memory }) => memory)).size).toBe(1);
  expect(new Set(locations.map(({ base }) => base)).size).toBe(blocks.length);
});

test("withWriteAccess() keeps the first bytes when the block outgrows its buffer, and when it cannot grow", () => {
  const block = createFilledBlock(1000, 7);
  block.withWriteAccess(1000, 5_000_000, () => 5_000_000);
  expect(() => block.withWriteAccess(1000, 5e9, () => 5e9)).toThrow(OutOfMemoryError);
  expect(readEndBytes(block)).toEqual([7, 0]);
});

test("a replica shares memory until all scratch regions are locked, and then makes a private copy", () => {
  const handle = createFilledBlock(5_000_000, 3).shareWithWorkers(1);
  const replicas = Array.from({ length: handle.regionCount + 1 }, () => Block.fromShared(handle));
  expect(replicas.map((replica) => replica.open().shared)).toEqual([true, true, true, false]);
  expect(replicas.map(readEndBytes)).toEqual(new Array(4).fill([3, 3]));
});

test.each([false, true])("kernels work above 2 GiB (shared memory: %s)", (isShared) => {
  const block = createFilledBlock(5_000_000, 0);
  if (isShared) block.shareWithWorkers(1);
  const distance = block.withReadAccess((memory) => {
    expect(memory.shared).toBe(isShared);
    memory.allocate(2 ** 31);
    const address = memory.allocate(128);
    memory.f64.set([0, 0, 3, 4], address / 8);
    memory.kernels(measureModule).measure(EUCLIDEAN, FLOAT64, address, 2, address + 16, 0, 1, address + 64);
    return memory.f64[address / 8 + 8];
  });
  expect(distance).toBe(5);
});
