// Atomic file replacement: the content is written to a temporary file, flushed to disk, and renamed over the target.
//
// Temporary files are in the directory TARGET.knnkit.part, named for the process and thread that write them. A save
// thus finds what a killed process left without listing the target's own directory, which may be large.
import { existsSync, realpathSync } from "node:fs";
import { type FileHandle, mkdir, open, readdir, rename, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { threadId } from "node:worker_threads";
import { checkNoOptions } from "../checks";
import { hasErrorCode } from "../errors";

/** What `saveFile` writes: all of it at once, or in chunks. */
type FileContent = Uint8Array | string | AsyncIterable<Uint8Array | string>;

/** For each target with a save in progress, a promise that resolves when the latest one has ended. */
const pendingSaves = new Map<string, Promise<void>>();

/** A rejection handler that ignores errors with these codes. */
function ignoreErrors(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.some((code) => hasErrorCode(error, code))) throw error;
  };
}

function isProcessAlive(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return hasErrorCode(error, "EPERM");
  }
}

async function removeAbandonedFiles(temporaryDirectory: string): Promise<void> {
  for (const name of await readdir(temporaryDirectory)) {
    const processId = Number(/^(\d+)-\d+$/.exec(name)?.[1]);
    if (processId > 0 && !isProcessAlive(processId)) await rm(join(temporaryDirectory, name), { force: true });
  }
}

async function createTemporaryFile(path: string, mode: number | undefined): Promise<FileHandle> {
  await mkdir(dirname(path)).catch(ignoreErrors("EEXIST"));
  // A file of this name is from a dead process with the same id, since this thread saves one target at a time.
  await rm(path, { force: true });
  // Another process may remove the directory while it is still empty.
  return (await open(path, "wx", mode).catch(ignoreErrors("ENOENT"))) ?? createTemporaryFile(path, mode);
}

async function replaceFile(target: string, content: FileContent): Promise<void> {
  const existing = await stat(target).catch(ignoreErrors("ENOENT"));
  // A device or a pipe must be written to, not replaced.
  if (existing && !existing.isFile()) return writeFile(target, content);
  const temporaryDirectory = `${target}.knnkit.part`;
  const temporaryPath = join(temporaryDirectory, `${process.pid}-${threadId}`);
  try {
    {
      await using file = await createTemporaryFile(temporaryPath, existing?.mode);
      await removeAbandonedFiles(temporaryDirectory);
      await writeFile(file, content);
      if (existing) await file.chmod(existing.mode);
      await file.sync();
    }
    await rename(temporaryPath, target);
  } finally {
    await rm(temporaryPath, { force: true });
    await rmdir(temporaryDirectory).catch(ignoreErrors("ENOTEMPTY", "ENOENT"));
  }
}

/** Resolves links. It is synchronous, so that saves are queued in call order under any spelling of a path. */
function resolveTarget(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // A pipe behind /dev/stdout exists, but has no real path.
    if (existsSync(path)) return path;
    ignoreErrors("ENOENT")(error);
    return join(realpathSync.native(dirname(path)), basename(path));
  }
}

/**
 * Writes a file atomically: a reader sees all of the old content or all of the new. Overlapping calls for one file take
 * effect in call order. An existing file keeps its permissions, and a link keeps pointing to it.
 */
export async function saveFile(path: string, content: FileContent, ...extraArguments: never[]): Promise<void> {
  checkNoOptions("saveFile", extraArguments);
  const target = resolveTarget(path);
  const previousSave = pendingSaves.get(target);
  const { promise, resolve } = Promise.withResolvers<void>();
  pendingSaves.set(target, promise);
  try {
    await previousSave;
    await replaceFile(target, content);
  } finally {
    if (pendingSaves.get(target) === promise) pendingSaves.delete(target);
    resolve();
  }
}
