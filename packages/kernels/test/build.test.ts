import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { assembleModule } from "../scripts/assemble.ts";
import { scatterModule } from "../src";
import { decodeBuild } from "../src/module";

test("decodeBuild() for a shared memory gives the bytes of the compiler's own shared build", async () => {
  const packageDirectory = fileURLToPath(new URL("..", import.meta.url));
  const { binary } = await assembleModule(packageDirectory, "scatter", ["--sharedMemory", "--enable", "threads"]);
  expect(decodeBuild(scatterModule.plain, true)).toEqual(new Uint8Array(binary));
  expect(decodeBuild(scatterModule.plain, false)).not.toEqual(new Uint8Array(binary));
}, 60_000);
