// Vectors on the device, in the layout that shaders/common.wgsl describes.
import type { Matrix } from "@knnkit/core";
import { yieldIfDue } from "@knnkit/core/internal";
import { STEP_WORD_COUNT, TILE_SIZE } from "../constants";
import type { CommandList } from "../device/command-list";
import type { DeviceContext } from "../device/device-context";
import { type StagingBuffers, UPLOAD_BYTES } from "../device/staging";
import type { Frame } from "./frame";

const TERMS_BYTES = 16;
/** A row takes a workgroup, and a dispatch has at most 65,535 in each dimension. */
const MAX_UPLOAD_ROW_COUNT = 32_768;

/** The buffers of a vector set. */
export type VectorSet = readonly [vectors: GPUBuffer, codes: GPUBuffer, terms: GPUBuffer];

/** The rows to encode into a vector set. */
export interface VectorSource {
  readonly frame: Frame;
  /** The position of each row. */
  readonly positions: Uint32Array;
  /** The row in the segment of the first row. */
  readonly firstRow: number;
  /** Receives each row's `radiusTerm`, if the rows are queries. */
  readonly radiusTerms?: Float64Array;
  /** Calls `visit` with `count` rows from `start`. They are valid only during the call. */
  withRows(start: number, count: number, visit: (rows: Matrix) => void): void;
}

/** The number of words of codes for each vector. */
export function getWordCount(dimension: number): number {
  return Math.ceil(dimension / 4 / STEP_WORD_COUNT) * STEP_WORD_COUNT;
}

/** The size of each buffer of a `VectorSet`. */
export function getVectorSetSizes(rowCount: number, dimension: number): number[] {
  const paddedRowCount = Math.ceil(rowCount / TILE_SIZE) * TILE_SIZE;
  const vectorBytes = 16 * Math.ceil(dimension / 4);
  return [rowCount * vectorBytes, paddedRowCount * 4 * getWordCount(dimension), rowCount * TERMS_BYTES];
}

/** Uploads and encodes the rows of `source`, in chunks. */
export async function encodeVectors(
  context: DeviceContext,
  staging: StagingBuffers,
  commands: CommandList,
  source: VectorSource,
  target: VectorSet,
): Promise<void> {
  const { frame, positions, firstRow, radiusTerms } = source;
  const { dimension } = frame;
  const sourceBuffer = await context.getScratchBuffer("source", UPLOAD_BYTES);
  const encode = { kernel: context.kernels.encode, buffers: [sourceBuffer, ...target] };
  const maxRowCount = Math.min(Math.floor((UPLOAD_BYTES / 4 - dimension) / (dimension + 1)), MAX_UPLOAD_ROW_COUNT);
  for (let rowOffset = 0; rowOffset < positions.length; rowOffset += maxRowCount) {
    const rowCount = Math.min(maxRowCount, positions.length - rowOffset);
    const rowsStart = dimension + rowCount;
    const parameters = { dimension, wordCount: getWordCount(dimension), rowCount, rowOffset, firstRow, scale: 1 };
    const fill = (bytes: ArrayBuffer): void => {
      const floats = new Float32Array(bytes);
      new Uint32Array(bytes).set(positions.subarray(rowOffset, rowOffset + rowCount), dimension);
      source.withRows(rowOffset, rowCount, (rows) => {
        const center = floats.subarray(0, dimension);
        parameters.scale = frame.writeRows(rows, floats.subarray(rowsStart), center, radiusTerms?.subarray(rowOffset));
      });
    };
    const byteLength = 4 * (rowsStart + rowCount * dimension);
    if (rowOffset > 0) await yieldIfDue();
    await staging.upload(commands, sourceBuffer, byteLength, fill, () =>
      commands.dispatch(encode, parameters, rowCount),
    );
  }
}
