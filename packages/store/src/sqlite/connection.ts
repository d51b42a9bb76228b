// A SQLite connection on a thread of its own. `node:sqlite` is synchronous, and a commit waits for the disk several times,
// which would stall the caller's event loop.
import { Worker } from "node:worker_threads";
import { createError } from "@knnkit/core/internal";

/** A bound value. A `Uint8Array` must not share its buffer with anything that the caller keeps: it is transferred. */
type SqlValue = number | string | Uint8Array;

/** A statement, and the values of each of its runs. */
export type StatementRuns = readonly [sql: string, runs: readonly (readonly SqlValue[])[]];

/** The rows of a query for a key and a blob. The blobs are concatenated, so that few objects cross between threads. */
export interface BlobRows {
  readonly keys: readonly number[];
  readonly lengths: readonly number[];
  readonly bytes: Uint8Array;
}

type Request =
  | { readonly type: "execute"; readonly sql: string }
  | { readonly type: "select" | "selectBlobs"; readonly sql: string; readonly values: readonly SqlValue[] }
  | { readonly type: "transaction"; readonly statements: readonly StatementRuns[] }
  | { readonly type: "close" };

interface Response {
  readonly result?: unknown;
  readonly error?: { readonly message: string; readonly errcode?: number };
}

/** The thread's program. Its source text is evaluated there, so it may refer to nothing outside itself. */
function serveRequests(): void {
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  let database: InstanceType<typeof DatabaseSync> | undefined;
  parentPort?.on("message", (request: Request) => {
    try {
      if (request.type === "close") return parentPort.postMessage({ result: database?.close() });
      database ??= new DatabaseSync(workerData);
      if (request.type === "execute") return parentPort.postMessage({ result: database.exec(request.sql) });
      if (request.type === "transaction") {
        database.exec("BEGIN EXCLUSIVE");
        for (const [sql, runs] of request.statements) {
          const statement = database.prepare(sql);
          for (const values of runs) statement.run(...values);
        }
        return parentPort.postMessage({ result: database.exec("COMMIT") });
      }
      const rows = database.prepare(request.sql).all(...request.values);
      if (request.type === "select") return parentPort.postMessage({ result: rows });
      const blobs = rows.map((row) => row.bytes as Uint8Array);
      const lengths = blobs.map((blob) => blob.length);
      const bytes = blobs.length === 1 ? blobs[0] : new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
      for (let i = 0, offset = 0; blobs.length > 1 && i < blobs.length; offset += lengths[i++])
        bytes.set(blobs[i], offset);
      const result = { keys: rows.map((row) => row.key), lengths, bytes };
      parentPort.postMessage({ result }, [bytes.buffer as ArrayBuffer]);
    } catch (error) {
      // SQLite rolls back by itself after some errors.
      if (database?.isTransaction) database.exec("ROLLBACK");
      parentPort.postMessage({ error: { ...(error as object), message: (error as Error).message } });
    }
  });
}

/** A connection to one file. Requests run in order. While it is idle, it does not keep the process alive. */
export class Connection {
  readonly path: string;
  private readonly worker: Worker;
  private readonly pending: PromiseWithResolvers<unknown>[] = [];
  private failure: Error | undefined = undefined;

  constructor(path: string) {
    this.path = path;
    this.worker = new Worker(`(${serveRequests})()`, { eval: true, workerData: path, execArgv: [] });
    this.worker.on("message", (response: Response) => {
      // Node's own tools, such as --watch, also post messages from workers.
      if (!("result" in response || "error" in response)) return;
      const { resolve, reject } = this.pending.shift() as PromiseWithResolvers<unknown>;
      if (this.pending.length === 0) this.worker.unref();
      if (response.error) reject(this.createStorageError(Object.assign(new Error(), response.error)));
      else resolve(response.result);
    });
    this.worker.on("error", (cause: Error) => {
      this.failure = this.createStorageError(cause);
      for (const { reject } of this.pending.splice(0)) reject(this.failure);
    });
  }

  /** Runs statements without parameters. */
  async execute(sql: string): Promise<void> {
    await this.send({ type: "execute", sql });
  }

  /** Returns the rows of a query, whose type the caller states. */
  select<Row>(sql: string, ...values: SqlValue[]): Promise<Row[]> {
    return this.send({ type: "select", sql, values }) as Promise<Row[]>;
  }

  /** Returns the rows of a query for the columns `key` and `bytes`. */
  selectBlobs(sql: string, ...values: SqlValue[]): Promise<BlobRows> {
    return this.send({ type: "selectBlobs", sql, values }) as Promise<BlobRows>;
  }

  /** Runs statements in one transaction. If it fails, as on a full disk, the file is unchanged. */
  async runTransaction(...statements: StatementRuns[]): Promise<void> {
    const buffers = new Set<ArrayBuffer>();
    for (const value of statements.flatMap(([, runs]) => runs.flat())) {
      if (typeof value === "object") buffers.add(value.buffer as ArrayBuffer);
    }
    await this.send({ type: "transaction", statements }, [...buffers]);
  }

  /** Closes the file, and ends the thread. */
  async close(): Promise<void> {
    if (!this.failure) await this.send({ type: "close" });
    await this.worker.terminate();
  }

  private send(request: Request, transferred: ArrayBuffer[] = []): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    const call = Promise.withResolvers<unknown>();
    this.worker.postMessage(request, transferred);
    this.worker.ref();
    this.pending.push(call);
    return call.promise;
  }

  private createStorageError(cause: Error): Error {
    return createError("storage-failed", `SQLite failed on ${this.path}: ${cause.message}`, { cause });
  }
}
