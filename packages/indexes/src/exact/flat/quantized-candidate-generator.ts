import { INT8_CODES, pushDescriptor, scanModule } from "@knnkit/kernels";
import type { CandidateBuffers, CandidateGenerator, SearchState } from "../../query/candidate-generator";
import type { VectorStorage } from "../../storage/vector-storage";
import { type CodeShape, encodeScanDescriptor, layOutCodes } from "./code-layout";

/** The maximum scratch memory of a chunk of queries. */
const MAX_CHUNK_BYTES = 12_000_000;
/** A full-dimension scan keeps the codes of a chunk's queries in the L2 cache: at most this many words. */
const MAX_CHUNK_WORDS = 65_536;

/** Prunes points by lower bounds from their integer codes, in the scan kernels. */
export class QuantizedCandidateGenerator implements CandidateGenerator {
  readonly chunkSize: number;
  readonly groupSize: number;
  readonly extraCandidateCapacity: number;
  readonly testsAllowedBits = true;
  private readonly descriptor: Float64Array;

  /** `accumulatorBits` selects the tile for int8 codes. By default the kernel takes the faster one for the CPU. */
  constructor(
    storage: VectorStorage,
    readonly shape: CodeShape,
    accumulatorBits: 0 | 16 | 32 = 0,
  ) {
    const { transform } = storage;
    const layout = layOutCodes(storage, shape);
    this.descriptor = encodeScanDescriptor({ ...layout, accumulatorBits });
    // A query whose buffer overflows is scanned twice, and int8 codes leave hundreds of candidates in many dimensions.
    this.extraCandidateCapacity = shape.projection ? 76 : shape.codeType === INT8_CODES ? 1260 : 236;
    const bytesPerQuery =
      (transform.map ? 19 : 11) * transform.cols + 6 * layout.leafCount + 16 * this.extraCandidateCapacity;
    // A projected scan needs large chunks, so that many queries visit each leaf together.
    const preferredSize = shape.projection ? 4096 : Math.min(512, MAX_CHUNK_WORDS / layout.wordCount);
    this.chunkSize = 4 * Math.ceil(Math.min(preferredSize, MAX_CHUNK_BYTES / bytesPerQuery) / 4);
    this.groupSize = this.chunkSize;
  }

  generateCandidates(
    { memory, blockAddress, transformedQueriesAddress: queries, parameters: { allowedBits } }: SearchState,
    { address, count, capacity, speculativeK }: CandidateBuffers,
  ): void {
    const { stackPointer } = memory;
    const kernels = memory.kernels(scanModule);
    const descriptor = pushDescriptor(memory, this.descriptor);
    const bits = allowedBits ? memory.allocate(allowedBits.byteLength) : 0;
    if (allowedBits) memory.u32.set(allowedBits, bits / 4);
    const scratch = memory.allocate(kernels.getScratchBytes(descriptor, count, speculativeK));
    kernels.search(descriptor, blockAddress, scratch, queries, address, count, capacity, speculativeK, bits);
    memory.stackPointer = stackPointer;
  }
}
