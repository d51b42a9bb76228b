// One worker thread, in Node or in a browser.
import { UnsupportedError } from "@knnkit/core";
import { createError } from "@knnkit/core/internal";
import { WORKER_SOURCE } from "../generated/worker";
import { unwrapMessage, type WorkerRequest, type WorkerResponse, wrapMessage } from "./messages";

/** A running worker. */
export interface Thread {
  /** Posts a request, and transfers the buffers in `transfer`. */
  post(request: WorkerRequest, transfer?: Transferable[]): void;
  /** Sets whether the worker keeps a Node process alive. */
  setKeepAlive(keepsAlive: boolean): void;
  /** Terminates the worker immediately. In Node it resolves once the worker's memory is freed. */
  terminate(): Promise<unknown> | undefined;
}

/** The callbacks of a worker. */
export interface ThreadListener {
  /** Receives each response. */
  onResponse(response: WorkerResponse): void;
  /** Called if the worker fails, exits or cannot start. */
  onError(error: Error): void;
}

function getNodeThreads(): typeof import("node:worker_threads") | undefined {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}

/** The number of cores that this program may use. */
export function getCoreCount(): number {
  return getNodeThreads() ? process.getBuiltinModule("node:os").availableParallelism() : navigator.hardwareConcurrency;
}

/** Starts a worker from `url` or, without it, from the embedded script. */
export function startThread(url: string | URL | undefined, { onResponse, onError }: ThreadListener): Thread {
  function handleMessage(data: unknown): void {
    const response = unwrapMessage<WorkerResponse>(data);
    if (response) onResponse(response);
  }
  const reportFailure = (reason: string, options?: ErrorOptions): void =>
    onError(createError("worker-failed", `a worker ${reason}`, options));
  const nodeThreads = getNodeThreads();
  if (nodeThreads) {
    const worker = new nodeThreads.Worker(url ?? WORKER_SOURCE, { eval: url === undefined });
    worker.on("message", handleMessage);
    worker.on("error", (cause: Error) => reportFailure(`failed: ${cause?.message}`, { cause }));
    worker.on("exit", (code) => reportFailure(`exited with code ${code}`));
    return {
      post: (request, transfer) => worker.postMessage(wrapMessage(request), transfer as ArrayBuffer[]),
      setKeepAlive: (keepsAlive) => (keepsAlive ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }
  if (typeof Worker !== "function") throw new UnsupportedError("WorkerPool needs workers, which this runtime lacks");
  const scriptUrl = url ?? URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);
  worker.onmessage = ({ data }): void => handleMessage(data);
  worker.onmessageerror = (): void => reportFailure("posted a message that could not be deserialized");
  worker.onerror = ({ message }): void =>
    reportFailure(
      message ? `failed: ${message}` : "could not start; if a Content Security Policy blocks blob URLs, pass workerUrl",
    );
  return {
    post: (request, transfer = []) => worker.postMessage(wrapMessage(request), transfer),
    setKeepAlive(): void {},
    terminate(): undefined {
      worker.terminate();
      if (url === undefined) URL.revokeObjectURL(scriptUrl as string);
    },
  };
}
