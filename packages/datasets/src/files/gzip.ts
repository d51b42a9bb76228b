// gzip, through the platform's compression streams.
import { createRangeError } from "@knnkit/core/internal";
import { checkExpandedSize, MEBIBYTE, runDecoder } from "./limits";

const MAX_GZIP_MEBIBYTES = 1024;
/** Deflate's maximum is 1,032, which only a repeated row approaches. */
const MAX_EXPANSION_RATIO = 500;
const MIN_BYTES_FOR_RATIO = 16 * MEBIBYTE;

/** Throws if the size in the last 4 bytes of a gzip file, which is modulo 2³², is past the limit. */
export function checkGzipTrailer(trailer: Uint8Array, fileSize: number): void {
  const declaredSize = trailer.reduceRight((sum, byte) => 256 * sum + byte, 0);
  // The last bytes of a truncated file are arbitrary, and usually more than deflate can expand to.
  if (declaredSize <= 1032 * fileSize) checkExpandedSize("the gzip file", declaredSize, MAX_GZIP_MEBIBYTES);
}

/** Passes chunks through a compression stream. Unlike `pipeThrough`, it reads no chunk ahead of the output. */
export async function* transformChunks(
  chunks: AsyncIterable<Uint8Array>,
  { readable, writable }: CompressionStream | DecompressionStream,
): AsyncGenerator<Uint8Array> {
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let sourceError: unknown;
  async function* readSource(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      sourceError = error;
      throw error;
    }
  }
  async function writeChunks(): Promise<void> {
    for await (const chunk of readSource()) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  }
  // Cancelling ends the loop below, which rethrows an error of the source. The reader reports those of the stream.
  const cancelOutput = (): Promise<void> => reader.cancel().catch(() => undefined);
  writeChunks().catch(() => sourceError && cancelOutput());
  try {
    for (;;) {
      const { done, value } = await runDecoder("gzip", () => reader.read());
      if (sourceError) throw sourceError;
      if (done) return;
      yield value;
    }
  } finally {
    await cancelOutput();
  }
}

/** `DecompressionStream` rejects a file of several members, as `cat` and `bgzip` produce, so Node uses zlib. */
function createGunzipStream(): DecompressionStream {
  const loadModule = globalThis.process?.getBuiltinModule;
  if (!loadModule) return new DecompressionStream("gzip");
  return loadModule("node:stream").Duplex.toWeb(loadModule("node:zlib").createGunzip()) as DecompressionStream;
}

/** Decompresses a gzip file, and throws as soon as it is past a limit. */
export async function* decompressGzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let [inputSize, outputSize] = [0, 0];
  async function* countInput(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      inputSize += chunk.length;
      yield chunk;
    }
  }
  for await (const chunk of transformChunks(countInput(), createGunzipStream())) {
    outputSize += chunk.length;
    checkExpandedSize("the gzip file", outputSize, MAX_GZIP_MEBIBYTES);
    if (outputSize > Math.max(MIN_BYTES_FOR_RATIO, MAX_EXPANSION_RATIO * inputSize)) {
      const message = `the gzip file expands to more than the limit of ${MAX_EXPANSION_RATIO} times its size; decompress it first`;
      throw createRangeError("limit-exceeded", message);
    }
    yield chunk;
  }
}
