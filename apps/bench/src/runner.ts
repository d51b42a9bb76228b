// The process of an implementation that runs in Node. See harness/protocol.ts.
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Matrix } from "@knnkit/core";
import type { Adapter, Inputs, ResultReader, Search } from "./adapters/adapter";
import { readArray, writeResults } from "./harness/arrays";
import { ARRAY_TYPES, type Command, type Task } from "./harness/protocol";
import { redirectImports } from "./harness/redirect-imports";

declare global {
  interface ImportMeta {
    /** The bundler replaces this call with a dynamic import for each matching file, keyed by path. */
    glob<Module>(pattern: string): Record<string, () => Promise<Module>>;
  }
}

const ADAPTER_LOADERS = import.meta.glob<{ createAdapter(inputs: Inputs): Adapter }>("./adapters/*.ts");
const task: Task = JSON.parse(process.argv[2]);
const sendReply = (message: object): void => console.log(JSON.stringify(message));

function readMatrix(name: string): Matrix {
  const data = readArray<Matrix["data"]>(join(task.directory, name), ARRAY_TYPES[task.type]);
  return { data, rows: data.length / task.dimension, cols: task.dimension };
}

async function runTimed<Result>(operation: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await operation();
  sendReply({ ms: performance.now() - start });
  return result;
}

async function serveCommands(): Promise<void> {
  const readLabels = (): Uint32Array => readArray(join(task.directory, "labels"), Uint32Array);
  const inputs: Inputs = { ...task, points: readMatrix("points"), queries: readMatrix("queries"), readLabels };
  const adapter = (await ADAPTER_LOADERS[`./adapters/${task.adapter}.ts`]()).createAdapter(inputs);
  globalThis.gc?.();
  sendReply({ version: `${adapter.version}, Node ${process.versions.node}` });
  let search: Search | undefined;
  let readIds: ResultReader | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    const [command, argument]: Command = JSON.parse(line);
    if (command === "build") {
      // The previous index stays reachable: without one, a forced collection also discards V8's optimized code.
      readIds = undefined;
      globalThis.gc?.();
      search = await runTimed(adapter.buildIndex);
    } else if (command === "query") readIds = await runTimed(() => search?.(argument));
    else if (command === "tune") await runTimed(() => search?.tune?.(argument));
    else if (command === "save-index") await runTimed(() => search?.saveIndex?.(argument));
    else if (command === "load-index") search = await runTimed(() => adapter.loadIndex?.(argument));
    else await runTimed(() => writeResults(task.directory, readIds?.() ?? []));
  }
  // This keeps the inputs reachable. If they were collected, the freed memory would offset the measured growth.
  Object.freeze(inputs);
}

redirectImports();
await serveCommands().catch((error) => {
  if (error.code !== "MODULE_NOT_FOUND") throw error;
  sendReply({ notInstalled: error.message.split("\n")[0] });
});
