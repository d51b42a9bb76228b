import * as tasks from "./tasks.mjs";

globalThis.onmessage = async ({ data: { name, input } }) => {
  try {
    postMessage({ result: await { ...tasks }[name](input) });
  } catch (error) {
    postMessage({ error });
  }
};
