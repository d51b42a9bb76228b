import { yieldIfDue, yieldToEventLoop } from "@knnkit/core/internal";
import { expect, test } from "vitest";

test.each([yieldToEventLoop, yieldIfDue])("a loop that awaits %o lets other tasks run", async (yieldTurn) => {
  let hasTaskRun = false;
  setImmediate(() => {
    hasTaskRun = true;
  });
  for (let i = 0; i < 10_000_000 && !hasTaskRun; i++) await yieldTurn();
  expect(hasTaskRun).toBe(true);
});
