// The command may gain options and --json keys, but must keep those that it was released with.
import { expect, test } from "vitest";
import { readCommandInterface } from "./command-interface.ts";
import released from "./fixtures/command.json" with { type: "json" };
import { bundleCommand, createTemporaryDirectory } from "./source-bundle.ts";

const directory = createTemporaryDirectory();
const current = await readCommandInterface(await bundleCommand(directory), directory);

test.for(Object.keys(released))("knnkit %s prints every released option or key", (invocation) => {
  expect(released[invocation].filter((entry) => !current[invocation].includes(entry))).toEqual([]);
});
