// The benchmark's side of protocol.ts: starts an implementation's process and sends it commands.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Implementation } from "../implementations";
import { getBenchPath, getPeerPath } from "./paths";
import type { Command, Task, TaskParameters } from "./protocol";

/** Thrown when an implementation is not installed. */
export class NotInstalledError extends Error {}

interface Reply {
  readonly ms: number;
  readonly version: string;
  readonly notInstalled?: string;
}

function getRunnerCommand({ runtime }: Implementation, node: string): string[] {
  if (runtime === "knnkit" || runtime === "npm") {
    return [runtime === "knnkit" ? node : process.execPath, "--expose-gc", getBenchPath("dist/runner.js")];
  }
  const python = getPeerPath(runtime, "bin", "python");
  if (!existsSync(python)) throw new NotInstalledError(`${python} does not exist`);
  return [python, "-B", getBenchPath("peers/runner.py")];
}

/** Returns environment variables that limit OpenMP and BLAS to one thread. */
export function createSingleThreadEnvironment(): NodeJS.ProcessEnv {
  // Where these two are set for an older CPU, they halve the speed of the peers' BLAS.
  const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...variables } = process.env;
  return { ...variables, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
}

/** A running implementation. Its process is killed if one reply takes longer than `timeoutSeconds`. */
export class Session {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #replies: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  readonly #timeoutSeconds: number;
  #stderr = "";
  #initialResidentBytes = 0;

  constructor(implementation: Implementation, parameters: TaskParameters, node: string, timeoutSeconds: number) {
    const [program, ...args] = getRunnerCommand(implementation, node);
    const { adapter, name, variant = name } = implementation;
    const task: Task = { ...parameters, adapter, variant, peersDirectory: getPeerPath() };
    const appendStderr = (text: unknown): void => {
      this.#stderr += `${text}\n`;
    };
    this.#timeoutSeconds = timeoutSeconds;
    this.#child = spawn(program, [...args, JSON.stringify(task)], { env: createSingleThreadEnvironment() });
    this.#child.on("error", appendStderr).stderr.on("data", appendStderr);
    this.#child.stdin.on("error", () => {}); // `#readReply` reports a process that has exited.
    this.#closed = new Promise((resolve) => this.#child.on("close", resolve));
    this.#replies = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  /** Waits until the process has loaded its library and the arrays. Returns the library's version. */
  async waitUntilReady(): Promise<string> {
    const { version, notInstalled } = await this.#readReply("load");
    if (notInstalled) throw new NotInstalledError(notInstalled);
    return version;
  }

  /** Runs a command, and returns its duration in milliseconds. */
  async runCommand(...command: Command): Promise<number> {
    this.#child.stdin.write(`${JSON.stringify(command)}\n`);
    return (await this.#readReply(command[0])).ms;
  }

  async #readReply(commandName: string): Promise<Reply> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), 1000 * this.#timeoutSeconds);
    const { done, value } = await this.#replies.next();
    clearTimeout(timer);
    if (!done) return JSON.parse(value);
    await this.#closed;
    if (this.#child.killed) throw new Error(`"${commandName}" timed out after ${this.#timeoutSeconds} s`);
    const cause = this.#stderr.match(/^\w*(Error|Exception)\b.*/gm)?.at(-1) ?? this.#stderr.trim();
    throw new Error(cause || `the process exited with ${this.#child.signalCode ?? this.#child.exitCode}`);
  }

  #readStatusBytes(field: string): number {
    const status = readFileSync(`/proc/${this.#child.pid}/status`, "utf8");
    return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]);
  }

  /** Starts measuring memory. Writing 5 to clear_refs resets the peak resident size on Linux. */
  resetPeakMemory(): void {
    if (process.platform !== "linux") return;
    writeFileSync(`/proc/${this.#child.pid}/clear_refs`, "5");
    this.#initialResidentBytes = this.#readStatusBytes("VmRSS");
  }

  /** Returns the growth in peak resident memory since `resetPeakMemory`, in bytes. Linux only. */
  getPeakMemoryGrowth(): number | undefined {
    if (process.platform !== "linux") return undefined;
    return Math.max(0, this.#readStatusBytes("VmHWM") - this.#initialResidentBytes);
  }

  /** Closes standard input and waits for a normal exit, so that a profiler can write its file. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}
