// Compiles the embedded WebAssembly modules, synchronously and on first use.
import { UnsupportedError } from "@knnkit/core";

/** One binary of a module. */
export interface KernelBuild {
  /** The binary, in base64. */
  readonly base64: string;
  /** The offset of the memory import's limits flag, the only byte in which a build for shared memory differs. */
  readonly memoryFlagOffset: number;
}

/** An embedded WebAssembly module whose functions are `Exports`. */
export interface KernelModule<Exports> {
  /** The build that needs only 128-bit SIMD. */
  readonly plain: KernelBuild;
  /** The build with relaxed SIMD, if the module has one. It is used where the engine accepts it. */
  readonly relaxed?: KernelBuild;
  /** The modules whose functions it imports, by name. */
  readonly dependencies: Readonly<Record<string, KernelModule<unknown>>>;
  /** Never set: it only carries the type. */
  readonly exports?: Exports;
}

/** The limits flag of a shared memory that has a maximum. */
const SHARED_MEMORY_FLAG = 3;

/** A module with one function, which has a v128 local. */
const SIMD_TEST_MODULE = "0061736d01000000010401600000030201000a06010401017b0b";

const unsharedModules = new Map<KernelModule<unknown>, WebAssembly.Module>();
const sharedModules = new Map<KernelModule<unknown>, WebAssembly.Module>();
let isSimdAvailable: boolean | undefined;

/** Whether WebAssembly with SIMD can run here. A strict Content Security Policy refuses it. */
export function hasKernels(): boolean {
  if (isSimdAvailable === undefined) {
    const bytes = Uint8Array.fromHex(SIMD_TEST_MODULE);
    try {
      new WebAssembly.Module(bytes);
      isSimdAvailable = true;
    } catch {
      isSimdAvailable = false;
    }
  }
  return isSimdAvailable;
}

/** Throws an `UnsupportedError` that names `feature`, unless the kernels can run. */
export function requireKernels(feature: string): void {
  if (hasKernels()) return;
  throw new UnsupportedError(
    `${feature} needs WebAssembly with SIMD, which is missing or refused here. ` +
      "Add 'wasm-unsafe-eval' to the Content Security Policy, or use BruteForce or createIndex.",
  );
}

/** Decodes a build, and patches its memory import if the memory is shared. */
export function decodeBuild({ base64, memoryFlagOffset }: KernelBuild, isShared: boolean): Uint8Array<ArrayBuffer> {
  const bytes = Uint8Array.fromBase64(base64);
  if (isShared) bytes[memoryFlagOffset] = SHARED_MEMORY_FLAG;
  return bytes;
}

/** Compiles the fastest build that the engine accepts, for a shared or an unshared memory. */
export function compileModule(module: KernelModule<unknown>, isShared: boolean): WebAssembly.Module {
  const cache = isShared ? sharedModules : unsharedModules;
  let compiled = cache.get(module);
  if (!compiled) {
    const relaxed = module.relaxed && decodeBuild(module.relaxed, isShared);
    compiled = new WebAssembly.Module(
      relaxed && WebAssembly.validate(relaxed) ? relaxed : decodeBuild(module.plain, isShared),
    );
    cache.set(module, compiled);
  }
  return compiled;
}
