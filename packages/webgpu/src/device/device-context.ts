// A device and its buffers. WebGPU reports errors asynchronously and continues with invalid objects, so every call that
// can fail runs in error scopes, and no result is used before they are known to be empty.
import { OutOfMemoryError } from "@knnkit/core";
import { createError } from "@knnkit/core/internal";
import type { Kernels } from "./kernels";

/** The combinations of `GPUBufferUsage` flags, which Node does not define as globals. */
export const BufferUsage = {
  /** MAP_READ and COPY_DST. */
  readback: 0x09,
  /** MAP_WRITE and COPY_SRC. */
  upload: 0x06,
  /** UNIFORM and COPY_DST. */
  uniform: 0x48,
  /** STORAGE, COPY_SRC and COPY_DST. */
  storage: 0x8c,
} as const;

const ERROR_FILTERS = ["out-of-memory", "validation", "internal"] as const;
const MIN_SCRATCH_BYTES = 4096;

/** The least power of two that holds `byteLength`, so that a reused buffer seldom has to grow. */
export function roundUpBufferSize(byteLength: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(byteLength, MIN_SCRATCH_BYTES)));
}

/** The device of one searcher. */
export class DeviceContext {
  /** Destroys a buffer that can be restored later, and returns false if there is none. */
  reclaimMemory: () => boolean = () => false;
  private readonly controller = new AbortController();
  private readonly buffers = new Set<GPUBuffer>();
  private readonly scratchBuffers = new Map<string, GPUBuffer>();
  private lastTask: Promise<unknown> = Promise.resolve();

  constructor(
    readonly device: GPUDevice,
    readonly kernels: Kernels,
  ) {
    device.lost.then(({ message }) =>
      this.controller.abort(
        createError("device-lost", `the WebGPU device was lost; create a new searcher. ${message}`),
      ),
    );
  }

  /** Aborts when the device is lost or the searcher is closed. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Runs `task` after all earlier tasks. Only a task may allocate, use scratch buffers or submit commands. */
  runExclusively<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.lastTask.then(task);
    this.lastTask = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /** Runs synchronous WebGPU calls. The promise rejects if one of them fails, and need not be awaited at once. */
  captureErrors(makeCalls: () => void): Promise<void> {
    const { device } = this;
    const errors: Promise<GPUError | null>[] = [];
    this.signal.throwIfAborted();
    for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
    try {
      makeCalls();
    } finally {
      for (const _ of ERROR_FILTERS) errors.unshift(device.popErrorScope());
    }
    const check = Promise.all(errors).then(([memoryError, ...otherErrors]) => {
      if (memoryError) {
        throw new OutOfMemoryError(`the GPU is out of memory; set a lower maxMemoryBytes. ${memoryError.message}`);
      }
      const error = otherErrors.find(Boolean);
      if (error) throw createError("device-failed", `a WebGPU call failed: ${error.message}`, { cause: error });
    });
    check.catch(() => {});
    return check;
  }

  /** Allocates a buffer. While the device is out of memory, it reclaims some and tries again. */
  async allocateBuffer(size: number, usage: number): Promise<GPUBuffer> {
    for (;;) {
      let buffer!: GPUBuffer;
      try {
        await this.captureErrors(() => {
          buffer = this.device.createBuffer({ size, usage });
          this.buffers.add(buffer);
        });
        return buffer;
      } catch (error) {
        if (buffer) this.destroyBuffer(buffer);
        if (!(error instanceof OutOfMemoryError && this.reclaimMemory())) throw error;
        // A destroyed buffer keeps its memory until the commands that use it are complete.
        await this.device.queue.onSubmittedWorkDone();
      }
    }
  }

  /** The buffer `name`, of at least `byteLength`. The queue runs in order, so all tasks share it. */
  async getScratchBuffer(name: string, byteLength: number, usage: number = BufferUsage.storage): Promise<GPUBuffer> {
    const previous = this.scratchBuffers.get(name);
    if (previous && previous.size >= byteLength) return previous;
    if (previous) this.destroyBuffer(previous);
    this.scratchBuffers.delete(name);
    const buffer = await this.allocateBuffer(roundUpBufferSize(byteLength), usage);
    this.scratchBuffers.set(name, buffer);
    return buffer;
  }

  /** Frees a buffer once the submitted commands are complete. */
  destroyBuffer(buffer: GPUBuffer): void {
    this.buffers.delete(buffer);
    buffer.destroy();
  }

  /** Stops all work and frees all buffers. */
  close(): void {
    this.controller.abort(createError("closed", "the GPU searcher was closed"));
    for (const buffer of this.buffers) this.destroyBuffer(buffer);
  }
}
