import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createValueError } from "@knnkit/core/internal";
import { BaseCollection } from "../base-collection";
import type { Collection, CollectionOptions } from "../collection";
import type { JsonObject } from "../json";
import { checkCollectionOptions, resolveSettings } from "../settings";
import { Connection } from "./connection";
import { FileBackend } from "./file-backend";
import { convertOpenError, initializeFile } from "./schema";

/**
 * Opens the collection in the SQLite file at `path`, or creates it. For an existing file, `dimensions` and `metric` may
 * be omitted. The file stays locked until `close`. A foreign or damaged file is a `LoadError`, and is left unchanged.
 */
export async function openCollection<Metadata extends object = JsonObject>(
  path: string,
  options: Partial<CollectionOptions> = {},
): Promise<Collection<Metadata>> {
  if (typeof path !== "string" || path === "") throw createValueError("path", "a non-empty string", path, "string");
  checkCollectionOptions("openCollection", options);
  // Invalid options must not leave an empty file behind.
  if (!existsSync(path)) resolveSettings(options);
  // SQLite gives ":memory:" and "file:" names a meaning, under which writes might not be durable.
  const connection = new Connection(resolve(path));
  try {
    const settings = await initializeFile(connection, options);
    const backend = new FileBackend(connection, settings);
    await backend.load();
    return new BaseCollection(settings, backend);
  } catch (error) {
    await connection.close();
    throw convertOpenError(path, error);
  }
}
