const PRIME_1 = 0x9e3779b1;
const PRIME_2 = 0x85ebca77;

/** One round of xxHash32. For a given lane it maps words one to one, so a single changed word always shows. */
function mixWord(lane: number, word: number): number {
  const sum = (lane + Math.imul(word, PRIME_2)) | 0;
  return Math.imul((sum << 13) | (sum >>> 19), PRIME_1);
}

/** The checksum of bytes whose length is a multiple of 16. Four lanes take the words in turn, at memory speed. */
export function computeChecksum(bytes: Uint8Array): number {
  const lanes = Int32Array.of(1, 2, 3, 4);
  // Chunks keep the offsets small integers, and let the engine optimize the loop early.
  for (let start = 0; start < bytes.length; start += 65_536) {
    mixChunk(lanes, new DataView(bytes.buffer, bytes.byteOffset + start, Math.min(65_536, bytes.length - start)));
  }
  return lanes.reduce(mixWord, 0) >>> 0;
}

function mixChunk(lanes: Int32Array, chunk: DataView): void {
  let a = lanes[0];
  let b = lanes[1];
  let c = lanes[2];
  let d = lanes[3];
  for (let offset = 0, end = chunk.byteLength; offset < end; offset += 16) {
    a = mixWord(a, chunk.getInt32(offset, true));
    b = mixWord(b, chunk.getInt32(offset + 4, true));
    c = mixWord(c, chunk.getInt32(offset + 8, true));
    d = mixWord(d, chunk.getInt32(offset + 12, true));
  }
  lanes.set([a, b, c, d]);
}
