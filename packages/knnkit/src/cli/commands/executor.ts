import { type Points, toMatrix } from "@knnkit/core";
import { hasErrorCode } from "@knnkit/core/internal";
import type { SearchExecutor } from "@knnkit/indexes";
import { inlineExecutor } from "@knnkit/indexes/internal";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { createGpuSearcher, type GpuSearcher } from "@knnkit/webgpu";
import type { Command } from "commander";

/** A search whose full scan reads fewer values finishes before workers have started. */
const MIN_PARALLEL_VALUE_COUNT = 1e8;

const workerPool = new WorkerPool();
/** The searcher of `--gpu`, and whether `--metric` names the metric that it has to support. */
let gpu: { readonly searcher: GpuSearcher; readonly isRequired: boolean } | undefined;

/** Delegates searches to the GPU of `--gpu`. Otherwise large ones go to a worker on each core, and small ones stay. */
export const executor: SearchExecutor = {
  async searchBatch(index, points, k, options) {
    try {
      if (gpu) return await gpu.searcher.searchBatch(index, points, k, options);
    } catch (error) {
      // Tuning also tries metrics that only the CPU supports.
      if (gpu?.isRequired || !hasErrorCode(error, "unsupported-option")) throw error;
    }
    const { rows, cols } = toMatrix(points as Points, { shapeOnly: true });
    const isLarge = workerPool.workers > 1 && index.size * rows * cols >= MIN_PARALLEL_VALUE_COUNT;
    return (isLarge ? workerPool : inlineExecutor).searchBatch(index, points, k, options);
  },
};

/** Adds `--gpu`, which makes `executor` search on a GPU. The command's action does not receive the flag. */
export function addGpuOption(command: Command): Command {
  return command
    .option("--gpu", "search on the GPU, with the same results (needs the package webgpu)")
    .hook("preAction", async () => {
      const flags = command.opts();
      if (flags.gpu) {
        gpu = { searcher: await createGpuSearcher(), isRequired: command.getOptionValueSource("metric") === "cli" };
      }
      delete flags.gpu;
    })
    .hook("postAction", () => gpu?.searcher.close());
}
