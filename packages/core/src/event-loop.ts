// Cooperative scheduling: long asynchronous work calls `yieldIfDue` between steps, so that timers and I/O keep running.

const TIME_SLICE_MS = 8;

let sliceStart = -Infinity;

/** Resolves after a turn of the event loop. A message, unlike a timer, is neither throttled in a hidden tab nor faked in tests. */
export function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      sliceStart = performance.now();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Yields to the event loop if a time slice has passed since the last yield. Await the result. */
export function yieldIfDue(): Promise<void> | undefined {
  return performance.now() - sliceStart < TIME_SLICE_MS ? undefined : yieldToEventLoop();
}
