import { CANDIDATE_BUFFER_COUNT, CANDIDATE_BUFFER_HEADER_BYTES } from "@knnkit/kernels";
import type { CandidateBuffers, CandidateGenerator, SearchState } from "../../query/candidate-generator";

/** Lists every point as a candidate. It needs no build, so it serves the first queries of a new segment. */
export class ExhaustiveCandidateGenerator implements CandidateGenerator {
  readonly chunkSize = 64;
  readonly groupSize = 1;
  readonly extraCandidateCapacity = 0;

  constructor(private readonly rowCount: number) {}

  generateCandidates(search: SearchState, { address, capacity }: CandidateBuffers): void {
    const rowsIndex = (address + CANDIDATE_BUFFER_HEADER_BYTES + 8 * capacity) >>> 2;
    for (let start = 0; start < this.rowCount; start += capacity) {
      if (start > 0) search.flush(address);
      const { u32 } = search.memory;
      const count = Math.min(capacity, this.rowCount - start);
      for (let i = 0; i < count; i++) u32[rowsIndex + i] = start + i;
      u32[(address + CANDIDATE_BUFFER_COUNT) >>> 2] = count;
    }
  }
}
