// A worker's side of the connection to its pool.
import { serializeError, type WorkerResponse, wrapMessage } from "./messages";

const PROGRESS_INTERVAL_MS = 50;

/** The port to the thread that started this worker. */
export const parentPort = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  globalThis) as unknown as MessagePort;

/** Posts a response, and transfers the buffers in `transfer`. */
export function postResponse(response: WorkerResponse, transfer: ArrayBufferLike[] = []): void {
  parentPort.postMessage(wrapMessage(response), transfer as ArrayBuffer[]);
}

/** Runs `work`, and posts its error if it throws. */
export function postErrors(work: () => void): void {
  try {
    work();
  } catch (error) {
    postResponse({ type: "error", ...serializeError(error as Error) });
  }
}

/** Creates a function that posts progress, at a limited rate. */
export function createProgressPoster(): (done: number) => void {
  let lastReportTime = performance.now();
  return (done): void => {
    if (performance.now() - lastReportTime < PROGRESS_INTERVAL_MS) return;
    lastReportTime = performance.now();
    postResponse({ type: "progress", done });
  };
}
