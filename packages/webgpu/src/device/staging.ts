// Transfers between the CPU and the device, through mappable buffers that are reused. `writeBuffer` would allocate new
// staging memory for each large transfer.
import { createError } from "@knnkit/core/internal";
import type { CommandList } from "./command-list";
import { BufferUsage, type DeviceContext, roundUpBufferSize } from "./device-context";

/** The maximum size of one upload. */
export const UPLOAD_BYTES: number = 2 ** 23;
/** The CPU fills at most this many uploads ahead of the device. */
const MAX_UPLOAD_COUNT = 6;
/** The values of `GPUMapMode`, which Node does not define as a global. */
const MapMode = { read: 1, write: 2 } as const;

/** The mappable buffers of one device. */
export class StagingBuffers {
  /** Each buffer is being mapped again since its last use. The oldest comes first. */
  private readonly uploads: { buffer: GPUBuffer; mapping: Promise<void> }[] = [];
  private readonly idleReadbacks: GPUBuffer[] = [];

  constructor(private readonly context: DeviceContext) {}

  /**
   * Lets `fill` write `byteLength` bytes, and records their copy to `target`. `recordUse` may record more commands, and
   * then all are submitted.
   */
  async upload(
    commands: CommandList,
    target: GPUBuffer,
    byteLength: number,
    fill: (bytes: ArrayBuffer) => void,
    recordUse: () => void,
  ): Promise<void> {
    const buffer = await this.acquireUploadBuffer();
    try {
      fill(buffer.getMappedRange(0, byteLength));
      buffer.unmap();
      commands.record((encoder) => encoder.copyBufferToBuffer(buffer, 0, target, 0, byteLength));
      recordUse();
      commands.submit();
    } catch (error) {
      this.context.destroyBuffer(buffer);
      throw error;
    }
    const mapping = this.mapBuffer(buffer, MapMode.write);
    mapping.catch(() => {});
    this.uploads.push({ buffer, mapping });
  }

  /** Submits a copy of the first `byteLength` bytes of `source`. The result's promise may be awaited after the task. */
  async readBack(
    commands: CommandList,
    source: GPUBuffer,
    byteLength: number,
  ): Promise<{ bytes: Promise<ArrayBuffer> }> {
    let idle = this.idleReadbacks.pop();
    if (idle && idle.size < byteLength) {
      this.context.destroyBuffer(idle);
      idle = undefined;
    }
    const buffer = idle ?? (await this.context.allocateBuffer(roundUpBufferSize(byteLength), BufferUsage.readback));
    commands.record((encoder) => encoder.copyBufferToBuffer(source, 0, buffer, 0, byteLength));
    commands.submit();
    return { bytes: this.readMappedBytes(commands, buffer, byteLength) };
  }

  private async readMappedBytes(commands: CommandList, buffer: GPUBuffer, byteLength: number): Promise<ArrayBuffer> {
    try {
      await Promise.all([commands.checkErrors(), this.mapBuffer(buffer, MapMode.read)]);
      const bytes = buffer.getMappedRange(0, byteLength).slice();
      buffer.unmap();
      this.idleReadbacks.push(buffer);
      return bytes;
    } catch (error) {
      this.context.destroyBuffer(buffer);
      throw error;
    }
  }

  private async acquireUploadBuffer(): Promise<GPUBuffer> {
    const [oldest] = this.uploads;
    if (oldest?.buffer.mapState === "mapped" || this.uploads.length === MAX_UPLOAD_COUNT) {
      this.uploads.shift();
      await oldest.mapping;
      return oldest.buffer;
    }
    const buffer = await this.context.allocateBuffer(UPLOAD_BYTES, BufferUsage.upload);
    await this.mapBuffer(buffer, MapMode.write);
    return buffer;
  }

  private async mapBuffer(buffer: GPUBuffer, mode: number): Promise<void> {
    try {
      await buffer.mapAsync(mode);
    } catch (cause) {
      // A mapping can fail before `device.lost` resolves.
      const message = `the WebGPU device was lost, or could not map a buffer: ${(cause as Error).message}`;
      throw createError("device-lost", message, { cause });
    }
  }
}
