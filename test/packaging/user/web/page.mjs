import * as tasks from "./tasks.mjs";

globalThis.runOnPage = (name, input) => ({ ...tasks })[name](input);

globalThis.runInWorker = (name, input) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => ("error" in data ? reject(data.error) : resolve(data.result));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage({ name, input });
  });
