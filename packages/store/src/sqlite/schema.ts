// The schema of a collection's file, and the checks that precede any write to it.
//
// The connection holds an exclusive lock for its lifetime, so no other can make the records in memory stale. The rollback
// journal is truncated at each commit and freed pages are zeroed, so a deleted record remains in neither file.
import { LoadError } from "@knnkit/core";
import { createError, hasErrorCode } from "@knnkit/core/internal";
import type { CollectionOptions } from "../collection";
import { type CollectionSettings, resolveSettings, type StoredSettings } from "../settings";
import type { Connection } from "./connection";

/** It wastes less space on records of 1 to 6 KiB than the default size does. */
export const PAGE_BYTES = 16_384;
/** "KNNK" in ASCII. */
const APPLICATION_ID = 0x4b4e4e4b;
const SCHEMA_VERSION = 1;

const SCHEMA = [
  `PRAGMA application_id = ${APPLICATION_ID}`,
  `PRAGMA user_version = ${SCHEMA_VERSION}`,
  "CREATE TABLE settings (dimensions INTEGER NOT NULL, metric TEXT NOT NULL) STRICT",
  "CREATE TABLE records (slot INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT",
  "CREATE TABLE index_cache (id INTEGER PRIMARY KEY, padding BLOB NOT NULL, header BLOB NOT NULL, bytes BLOB NOT NULL) STRICT",
];

/** SQLite's primary result codes. */
const SQLITE_ERROR = 1;
const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** The error for a file whose content is not what a collection wrote. */
export function createDamageError(path: string, reason: string, cause?: unknown): LoadError {
  return new LoadError("altered", `the collection file ${path} is damaged: ${reason}`, { cause });
}

/** Names the cause of an error from SQLite, if it occurred while a file was being opened. */
export function convertOpenError(path: string, error: unknown): unknown {
  if (!hasErrorCode(error, "storage-failed")) return error;
  const cause = error.cause as Error & { errcode: number };
  switch (cause.errcode & 0xff) {
    case SQLITE_BUSY:
      return createError("locked", `${path} is open in another collection or process; close that one first`, { cause });
    case SQLITE_NOTADB:
      return new LoadError("foreign", `${path} is not a knnkit collection: it is not a SQLite database`, { cause });
    case SQLITE_ERROR:
    case SQLITE_CORRUPT:
      return createDamageError(path, cause.message, cause);
    default:
      return error;
  }
}

/** The settings in the file, or undefined if the file is empty. Writes nothing. */
async function readStoredSettings(connection: Connection): Promise<StoredSettings | undefined> {
  const { path } = connection;
  const readPragma = async (name: string): Promise<number> =>
    (await connection.select<Record<string, number>>(`PRAGMA ${name}`))[0][name];
  if ((await readPragma("page_count")) === 0) return undefined;
  if ((await readPragma("application_id")) !== APPLICATION_ID) {
    throw new LoadError("foreign", `${path} is not a knnkit collection: it is another application's SQLite database`);
  }
  const version = await readPragma("user_version");
  if (version > SCHEMA_VERSION) {
    const message = `${path} has schema version ${version}, and this release reads up to ${SCHEMA_VERSION}; upgrade knnkit`;
    throw new LoadError("newer", message);
  }
  const [stored] = await connection.select<StoredSettings>("SELECT dimensions, metric FROM settings");
  try {
    return resolveSettings({ ...stored });
  } catch (cause) {
    throw createDamageError(path, "its settings are invalid", cause);
  }
}

/** Locks a collection's file, creates its tables if it is missing or empty, and returns the settings. */
export async function initializeFile(
  connection: Connection,
  options: Partial<CollectionOptions>,
): Promise<CollectionSettings> {
  await connection.execute(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA locking_mode = EXCLUSIVE`);
  const stored = await readStoredSettings(connection);
  const settings = resolveSettings(options, stored);
  await connection.execute(
    "PRAGMA journal_size_limit = 0; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
  );
  // An empty transaction still takes the lock.
  if (stored) await connection.runTransaction();
  else {
    const insertSettings = ["INSERT INTO settings VALUES (?, ?)", [[settings.dimensions, settings.metric]]] as const;
    await connection.runTransaction(...SCHEMA.map((sql) => [sql, [[]]] as const), insertSettings);
  }
  return settings;
}
