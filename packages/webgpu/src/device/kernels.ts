// Compiles the shaders, and defines the uniform parameters that they share.
import { UnsupportedError } from "@knnkit/core";
import { declareConstants } from "../constants";
import {
  COMMON_SOURCE,
  ENCODE_SOURCE,
  PACK_SOURCE,
  PRUNING_SOURCE,
  RESCORE_SOURCE,
  SCAN_SINGLE_SOURCE,
  SCAN_TILE_SOURCE,
  SELECT_SOURCE,
} from "../generated/shaders";

/** The values of a dispatch. Each kernel reads some of them; those that are omitted are 0. */
export interface KernelParameters {
  /** The dimension of the vectors. */
  readonly dimension?: number;
  /** The number of words of codes for each vector. */
  readonly wordCount?: number;
  /** The number of rows to encode, or of the shard to scan. */
  readonly rowCount?: number;
  /** The row in the vector set of the first row to encode. */
  readonly rowOffset?: number;
  /** The row in the segment at which the shard starts. */
  readonly firstRow?: number;
  /** The first tile of points to scan. */
  readonly firstTile?: number;
  readonly queryCount?: number;
  /** The rank of the candidate that sets the threshold. */
  readonly k?: number;
  /** The maximum number of candidates of each query. */
  readonly capacity?: number;
  /** The maximum number of candidates of all queries in the output. */
  readonly outputCapacity?: number;
  /** 1 if one mask applies to all queries. */
  readonly hasCommonMask?: number;
  /** The number of words in each query's mask, if each has its own. */
  readonly maskStride?: number;
  /** The factor that is applied to centered rows. It is the only float. */
  readonly scale?: number;
}

const INTEGER_PARAMETER_NAMES = [
  "dimension",
  "wordCount",
  "rowCount",
  "rowOffset",
  "firstRow",
  "firstTile",
  "queryCount",
  "k",
  "capacity",
  "outputCapacity",
  "hasCommonMask",
  "maskStride",
] as const;

/** The distance between the parameters of two dispatches: the largest alignment that a device may require. */
export const PARAMETERS_BYTES = 256;
/** `GPUShaderStage.COMPUTE`, which Node does not define as a global. */
const COMPUTE_STAGE = 4;

/** A compiled kernel. Its binding 0 is the parameters, and storage buffers follow. */
export interface Kernel {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** All kernels. */
export type Kernels = Record<"encode" | "scanTile" | "scanSingle" | "select" | "rescore" | "pack", Kernel>;

/** Writes `parameters` at `byteOffset`, in the layout of the WGSL structure `Parameters`. */
export function writeParameters(target: DataView, byteOffset: number, parameters: KernelParameters): void {
  target.setFloat32(byteOffset, parameters.scale ?? 0, true);
  for (const [i, name] of INTEGER_PARAMETER_NAMES.entries()) {
    target.setUint32(byteOffset + 4 * (i + 1), parameters[name] ?? 0, true);
  }
}

async function compileKernel(device: GPUDevice, label: string, source: string): Promise<Kernel> {
  const fields = INTEGER_PARAMETER_NAMES.map((name) => `${name}: u32`).join(", ");
  const code = [declareConstants(), `struct Parameters { scale: f32, ${fields} }`, COMMON_SOURCE, source].join("\n");
  // An automatic layout cannot have a dynamic offset.
  const entries = Array.from(source.matchAll(/@binding\((\d+)\) var<storage, (\w+)>/g), ([, binding, access]) => ({
    binding: Number(binding),
    visibility: COMPUTE_STAGE,
    buffer: { type: access === "read" ? "read-only-storage" : "storage" } as GPUBufferBindingLayout,
  }));
  entries.push({ binding: 0, visibility: COMPUTE_STAGE, buffer: { type: "uniform", hasDynamicOffset: true } });
  const layout = device.createBindGroupLayout({ entries });
  try {
    const pipeline = await device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ label, code }) },
    });
    return { pipeline, layout };
  } catch (cause) {
    const message = `the WebGPU device cannot compile the ${label} shader: ${(cause as Error).message}`;
    throw new UnsupportedError(message, { cause });
  }
}

/** Compiles all kernels concurrently. */
export async function compileKernels(device: GPUDevice): Promise<Kernels> {
  const sources = {
    scanTile: PRUNING_SOURCE + SCAN_TILE_SOURCE,
    scanSingle: PRUNING_SOURCE + SCAN_SINGLE_SOURCE,
    encode: ENCODE_SOURCE,
    select: SELECT_SOURCE,
    rescore: RESCORE_SOURCE,
    pack: PACK_SOURCE,
  };
  const entries = Object.entries(sources).map(async ([name, source]) => [
    name,
    await compileKernel(device, name, source),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
