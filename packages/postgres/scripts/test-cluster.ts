// Starts a coordinator and two shards on loopback, runs this package's tests against them, and stops them.
// PostgreSQL and pgvector come from the directory in KNNKIT_POSTGRES_BIN, or else from conda-forge through micromamba.
import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const SERVER_COUNT = 3;
const HOST = "127.0.0.1";
const MAX_START_ATTEMPTS = 300;
const NOBODY_ID = 65_534;
/** PostgreSQL refuses to run as root. */
const SERVER_USER = process.getuid?.() === 0 ? { uid: NOBODY_ID, gid: NOBODY_ID } : undefined;

function installPostgres(): string {
  // The servers' user cannot read root's home directory, so the installation is in the temporary directory.
  const prefix = join(tmpdir(), `knnkit-postgres-${process.getuid?.()}`);
  if (!existsSync(join(prefix, "bin", "initdb"))) {
    const packages = ["postgresql", "pgvector"];
    execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages], {
      stdio: "inherit",
    });
  }
  return join(prefix, "bin");
}

async function findFreePort(): Promise<number> {
  await using server = createServer().listen(0, HOST);
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

const binDirectory = process.env.KNNKIT_POSTGRES_BIN ?? installPostgres();
const directory = mkdtempSync(join(tmpdir(), "knnkit-cluster-"));
const serverOptions = { ...SERVER_USER, cwd: directory };
const servers: ChildProcess[] = [];

/** Starts a server on a copy of the template's data, and returns its port once it accepts connections. */
async function startServer(index: number): Promise<number> {
  const dataDirectory = join(directory, `server-${index}`);
  execFileSync("cp", ["-a", "template", dataDirectory], serverOptions);
  const port = await findFreePort();
  const address = ["-h", HOST, "-p", String(port)];
  const serverArguments = ["-D", dataDirectory, ...address, "-k", "", "-c", "fsync=off"];
  servers.push(spawn(join(binDirectory, "postgres"), serverArguments, { ...serverOptions, stdio: "ignore" }));
  for (let attempt = 0; attempt < MAX_START_ATTEMPTS; attempt++) {
    if (spawnSync(join(binDirectory, "pg_isready"), address).status === 0) return port;
    await sleep(100);
  }
  throw new Error(`PostgreSQL did not start on port ${port}`);
}

// Ctrl+C also reaches the test runner, whose exit then leads to the clean-up below.
process.on("SIGINT", () => undefined);
try {
  const password = randomUUID();
  if (SERVER_USER) chownSync(directory, SERVER_USER.uid, SERVER_USER.gid);
  writeFileSync(join(directory, "password"), password);
  const authentication = ["--username=postgres", "--auth=scram-sha-256", "--pwfile=password"];
  const initArguments = ["-D", "template", "--encoding=UTF8", "--no-locale", "--no-sync", ...authentication];
  execFileSync(join(binDirectory, "initdb"), initArguments, serverOptions);
  const urls: string[] = [];
  while (urls.length < SERVER_COUNT)
    urls.push(`postgres://postgres:${password}@${HOST}:${await startServer(urls.length)}/postgres`);
  // Other arguments replace the test command, as for a benchmark.
  const [command = "vitest", ...commandArguments] = process.argv.slice(2);
  const testArguments = ["run", "--project", "sources", "packages/postgres/"];
  const { status } = spawnSync(command, process.argv.length > 2 ? commandArguments : testArguments, {
    cwd: join(import.meta.dirname, "../../.."),
    env: { ...process.env, KNNKIT_POSTGRES_URLS: urls.join(" ") },
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} finally {
  // SIGINT is PostgreSQL's fast shutdown.
  await Promise.all(servers.map((server) => server.kill("SIGINT") && once(server, "exit")));
  rmSync(directory, { recursive: true, force: true });
}
