// Records dispatches and copies, and submits them in parts that are short enough for a display's watchdog.
import { BufferUsage, type DeviceContext } from "./device-context";
import { type Kernel, type KernelParameters, PARAMETERS_BYTES, writeParameters } from "./kernels";

/** The maximum multiply-adds of one submission: 0.25 s at the 0.3 × 10¹² a second of a slow integrated GPU. */
export const MAX_SUBMISSION_WORK: number = 2 ** 36;
const MAX_DISPATCH_COUNT = 64;

/** A kernel and its storage buffers, in the order of their bindings. */
export interface BoundKernel {
  readonly kernel: Kernel;
  readonly buffers: readonly GPUBuffer[];
  bindGroup?: GPUBindGroup;
}

/** The commands of one exclusive task. */
export class CommandList {
  private commands: ((encoder: GPUCommandEncoder) => void)[] = [];
  private readonly parameterValues = new DataView(new ArrayBuffer(MAX_DISPATCH_COUNT * PARAMETERS_BYTES));
  private dispatchCount = 0;
  private work = 0;
  private pass: GPUComputePassEncoder | undefined = undefined;
  private readonly errorChecks: Promise<void>[] = [];

  private constructor(
    private readonly context: DeviceContext,
    private readonly parameterBuffer: GPUBuffer,
  ) {}

  /** Creates an empty list. */
  static async create(context: DeviceContext): Promise<CommandList> {
    const byteLength = MAX_DISPATCH_COUNT * PARAMETERS_BYTES;
    return new CommandList(context, await context.getScratchBuffer("parameters", byteLength, BufferUsage.uniform));
  }

  /** Writes `data` to `buffer`, before all commands that are not yet submitted. */
  writeBuffer(buffer: GPUBuffer, data: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>): void {
    this.commands.push(() => this.context.device.queue.writeBuffer(buffer, 0, data));
  }

  /** Records commands other than dispatches. */
  record(command: (encoder: GPUCommandEncoder) => void): void {
    this.commands.push((encoder) => {
      this.endPass();
      command(encoder);
    });
  }

  /** Records a dispatch of `width` × `height` workgroups, which take `work` multiply-adds. */
  dispatch(bound: BoundKernel, parameters: KernelParameters, width: number, height = 1, work = 0): void {
    if (this.dispatchCount === MAX_DISPATCH_COUNT || this.work + work > MAX_SUBMISSION_WORK) this.submit();
    const offset = PARAMETERS_BYTES * this.dispatchCount++;
    writeParameters(this.parameterValues, offset, parameters);
    this.work += work;
    this.commands.push((encoder) => {
      bound.bindGroup ??= this.createBindGroup(bound);
      this.pass ??= encoder.beginComputePass();
      this.pass.setPipeline(bound.kernel.pipeline);
      this.pass.setBindGroup(0, bound.bindGroup, [offset]);
      this.pass.dispatchWorkgroups(width, height);
    });
  }

  /** Submits the recorded commands. */
  submit(): void {
    const { device } = this.context;
    const check = this.context.captureErrors(() => {
      const encoder = device.createCommandEncoder();
      for (const command of this.commands) command(encoder);
      this.endPass();
      const byteLength = PARAMETERS_BYTES * this.dispatchCount;
      if (byteLength > 0) device.queue.writeBuffer(this.parameterBuffer, 0, this.parameterValues.buffer, 0, byteLength);
      device.queue.submit([encoder.finish()]);
    });
    this.errorChecks.push(check);
    this.commands = [];
    this.dispatchCount = 0;
    this.work = 0;
  }

  /** Rejects if a submission has failed. */
  async checkErrors(): Promise<void> {
    for (const check of this.errorChecks) await check;
  }

  private endPass(): void {
    this.pass?.end();
    this.pass = undefined;
  }

  private createBindGroup({ kernel, buffers }: BoundKernel): GPUBindGroup {
    const resources = [
      { buffer: this.parameterBuffer, size: PARAMETERS_BYTES },
      ...buffers.map((buffer) => ({ buffer })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.context.device.createBindGroup({ layout: kernel.layout, entries });
  }
}
