// `knnkit search`: lists the exact nearest points to each query, without scaling or a model.
import { type Matrix, type OnProgress, sliceRows } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { createIndex, type NeighborIndex } from "@knnkit/indexes";
import type { MetricOption } from "@knnkit/metrics";
import { OPTION_CHOICES } from "@knnkit/tabular/internal";
import type { Command } from "commander";
import type { ReadOptions } from "../io/input";
import { withInputPath } from "../io/input-error";
import { checkOutputPaths } from "../io/output";
import { INPUT_FORMATS, OUTPUT_DESCRIPTION } from "../io/read-options";
import { checkOutputFormat, type OutputRows, writeTableOutput } from "../io/table-output";
import { withOutputProgress } from "../io/terminal";
import { readVectors } from "../io/vectors";
import { addGpuOption, executor } from "./executor";
import { addReadOptions, createChoiceOption, createIntegerParser } from "./options";

/** About this many neighbors are searched and written at a time. */
const BATCH_NEIGHBOR_COUNT = 100_000;
const METRIC_NAMES = [
  ...OPTION_CHOICES.metric,
  "haversine",
  "hamming",
  "jaccard",
  "innerProduct",
  "canberra",
  "brayCurtis",
];

interface SearchFlags extends ReadOptions {
  readonly queries?: string;
  readonly k: number;
  readonly metric: MetricOption;
  readonly out?: string;
}

async function* searchAndFormat(
  index: NeighborIndex,
  queries: Matrix,
  flags: SearchFlags,
  onProgress?: OnProgress,
): AsyncGenerator<OutputRows> {
  const { k } = flags;
  const excludesSelf = flags.queries === undefined;
  const batchSize = Math.ceil(BATCH_NEIGHBOR_COUNT / Math.min(k, index.size));
  const columns = ["query", "rank", "id", "distance"];
  if (queries.rows === 0) yield { columns, rows: [] };
  for (let start = 0; start < queries.rows; start += batchSize) {
    const end = Math.min(start + batchSize, queries.rows);
    const { offsets, ids, distances } = await executor.searchBatch(
      index,
      sliceRows(queries, start, end),
      k + Number(excludesSelf),
    );
    const rows: number[][] = [];
    for (let query = start; query < end; query++) {
      for (let i = offsets[query - start], rank = 0; i < offsets[query - start + 1] && rank < k; i++) {
        if (!excludesSelf || ids[i] !== query) rows.push([query, ++rank, ids[i], distances[i]]);
      }
    }
    onProgress?.({ done: end, total: queries.rows });
    yield { columns, rows };
  }
}

async function runSearch(path: string, flags: SearchFlags): Promise<void> {
  const { queries: queryPath, metric, out } = flags;
  checkOutputPaths([out], [path, queryPath]);
  checkOutputFormat(out);
  const vectors = await withInputPath(path, () => readVectors(path, flags));
  if (vectors.points.rows === 0) throw createRangeError("empty-input", `${path} has no points`);
  const { points: queries } =
    queryPath === undefined ? vectors : await withInputPath(queryPath, () => readVectors(queryPath, flags, vectors));
  const index = createIndex(vectors.points, { metric });
  await withOutputProgress("searching", out, (onProgress) =>
    writeTableOutput(out, searchAndFormat(index, queries, flags, onProgress)),
  );
}

/** Adds `search`. */
export function addSearchCommand(program: Command): void {
  const command = program
    .command("search")
    .description("list the nearest points to each query")
    .argument("<points>", `${INPUT_FORMATS}, or "-" for standard input`)
    .option("-q, --queries <file>", "the queries (default: each point, excluding itself)")
    .option("-k, --k <count>", "the number of neighbors", createIntegerParser("-k", 1), 10)
    .addOption(createChoiceOption("--metric <name>", "the distance", METRIC_NAMES).default("euclidean"))
    .option("-o, --out <file>", OUTPUT_DESCRIPTION);
  addGpuOption(addReadOptions(command)).action(runSearch);
}
