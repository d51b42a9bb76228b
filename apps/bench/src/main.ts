import { existsSync } from "node:fs";
import { checkChoice, checkInteger, checkNumber } from "@knnkit/core";
import { Command, Option } from "commander";
import { WORKLOAD_NAMES } from "./data/workloads";
import { compareWithBaseline } from "./harness/baseline";
import { getPeerPath } from "./harness/paths";
import { ARRAY_TYPES, MODES, VECTOR_METRICS } from "./harness/protocol";
import { redirectImports } from "./harness/redirect-imports";
import { describeMachine, type Report } from "./harness/report";
import { APPROXIMATE_IMPLEMENTATIONS, EXACT_IMPLEMENTATIONS } from "./implementations";
import { installPeers } from "./install";
import { JOB_LOADERS } from "./jobs/index";
import type { Settings } from "./jobs/job";

/** The parsed flags. */
interface Flags extends Omit<Settings, "workload" | "maxRunCount" | "timeLimitSeconds" | "queryCount" | "rowCount"> {
  readonly job?: string[];
  readonly runs: number;
  readonly limit: number;
  readonly queries?: number;
  readonly rows?: number;
  readonly baseline?: string;
  readonly rounds: number;
  readonly json?: boolean;
}

const JOB_NAMES = Object.keys(JOB_LOADERS);
const IMPLEMENTATION_NAMES = new Set(
  [...EXACT_IMPLEMENTATIONS, ...APPROXIMATE_IMPLEMENTATIONS].map(({ name }) => name),
);

const parseList = (text: string): string[] => text.split(",");
const createCountParser = (flag: string) => (text: string) => checkInteger(flag, Number(text) || text, 1);
const createNumberParser = (flag: string, max: number) => (text: string) =>
  checkNumber(flag, Number(text) || text, Number.MIN_VALUE, max);
const parseRecalls = (text: string): number[] => parseList(text).map(createNumberParser("--recalls", 1));

function parseNodePath(path: string): string {
  if (!existsSync(path)) throw new RangeError(`--node must be the path of a Node binary; ${path} does not exist`);
  return path;
}

async function runJobs(workload: string, flags: Flags): Promise<void> {
  const { job, runs, limit, queries, rows, baseline, rounds, json, ...options } = flags;
  const settings = {
    ...options,
    workload,
    maxRunCount: runs,
    timeLimitSeconds: limit,
    queryCount: queries,
    rowCount: rows,
  };
  const defaultJobs = workload === "fashion" && !flags.only ? ["search", "classify"] : ["search"];
  const jobNames = (job ?? defaultJobs).map((name) => checkChoice("--job", name, JOB_NAMES));
  const output: Record<string, unknown> = { workload, machine: describeMachine(), date: new Date().toISOString() };
  function addReport(name: string, { text, data, timings, passed }: Report): void {
    output[name] = { passed, ...data, timings };
    if (!json) console.log(`\n${text}`);
    if (!passed) process.exitCode = 1;
  }
  if (!json) console.log(output.machine);
  // The comparison runs this command line again, with KNNKIT_CHECKOUT set.
  if (baseline && !process.env.KNNKIT_CHECKOUT) addReport("baseline", compareWithBaseline(baseline, jobNames, rounds));
  else {
    redirectImports();
    for (const name of jobNames) {
      const runJob = await JOB_LOADERS[name]();
      addReport(name, await runJob(settings));
    }
  }
  if (json) console.log(JSON.stringify(output, null, 2));
}

// biome-ignore format: one line for each flag
const program = new Command("npm run bench --")
  .description("Times knnkit beside other libraries on the same arrays, and validates the results.")
  .argument("<workload>", WORKLOAD_NAMES)
  .option("--job <names>", `any of ${JOB_NAMES.join(", ")} (default: search; on fashion, classify too)`, parseList)
  .option("--only <names>", `any of ${[...IMPLEMENTATION_NAMES].join(", ")}, knnkit, all`, parseList)
  .option("--no-peers", "run only knnkit")
  .option("-k, --k <count>", "neighbor count (default: 10 to search, 5 to classify)", createCountParser("k"))
  .addOption(new Option("--metric <name>", "(default: the workload's)").choices([...VECTOR_METRICS, "bitHamming"]))
  .addOption(new Option("--mode <name>", "the search method to call").choices(MODES).default("batch"))
  .option("--radius <distance>", "for the mode within (default: the median k-th distance)", createNumberParser("--radius", Infinity))
  .option("--queries <count>", "query count", createCountParser("--queries"))
  .option("--rows <count>", "for the jobs search, approximate, saving and updates: index only the first rows", createCountParser("--rows"))
  .option("--runs <count>", "maximum run count; the minimum time is reported", createCountParser("--runs"), 3)
  .option("--limit <seconds>", "time limit for one run's queries", createNumberParser("--limit", Infinity), 15)
  .addOption(new Option("--type <name>", "the arrays' element type").choices(Object.keys(ARRAY_TYPES)).default("float32"))
  .option("--nested", "pass arrays of rows to knnkit instead of one typed array")
  .option("--target <column>", "for the jobs learn, train, accuracy and stream: the column of a CSV file to predict")
  .option("--recalls <list>", "for the job approximate: the recalls at which to compare", parseRecalls, [0.8, 0.9, 0.95, 0.99])
  .option("--reuse", "for the job approximate: save built indexes and exact neighbors, and load them in later runs")
  .option("--fallback", "for the job approximate: let knnkit's indexes search exactly where that is faster")
  .option("--svg <path>", "for the job approximate: the file for a plot of speed against recall")
  .option("--baseline <directory>", "compare this build of knnkit with the one in another checkout")
  .option("--rounds <count>", "for --baseline: how often each build runs the jobs", createCountParser("--rounds"), 2)
  .addOption(new Option("--node <path>", "the Node binary that runs knnkit").argParser(parseNodePath).default(process.execPath, "this one"))
  .option("--json", "print JSON instead of tables")
  .action(runJobs);

program
  .command("install")
  .description(`install the peers and the workloads' data into ${getPeerPath()}`)
  .action(() => {
    if (!installPeers()) process.exitCode = 1;
  });

// `process.exit` runs the "exit" listeners, which remove temporary directories.
process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));
await program.parseAsync().catch((error) => program.error(`error: ${error.message}`));
