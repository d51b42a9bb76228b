// Finds a device: through `navigator.gpu` or, in Node, through the optional `webgpu` package.
import { UnsupportedError } from "@knnkit/core";

/** A variable, so that a bundler for browsers does not try to resolve the native package. */
const NODE_PACKAGE_NAME: string = "webgpu";

/** Dawn frees its instance when this object is garbage collected, which its devices do not survive. */
let nodeGpu: GPU | undefined;

async function loadGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.versions?.node) {
    throw new UnsupportedError("createGpuSearcher needs WebGPU, and navigator.gpu is undefined here");
  }
  try {
    const { create } = await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_PACKAGE_NAME);
    nodeGpu ??= create([]) as GPU;
    return nodeGpu;
  } catch (cause) {
    const message =
      "createGpuSearcher needs the package webgpu in Node, and could not load it. Run: npm install webgpu";
    throw new UnsupportedError(message, { cause });
  }
}

/** Requests a device of the fastest adapter, with the largest buffers that it supports. */
export async function requestDevice(): Promise<GPUDevice> {
  const adapter = await (await loadGpu()).requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new UnsupportedError("createGpuSearcher found no WebGPU adapter; check the GPU's driver");
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  try {
    return await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  } catch (cause) {
    throw new UnsupportedError(`the WebGPU adapter refused a device: ${(cause as Error).message}`, { cause });
  }
}
