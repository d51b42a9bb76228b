// `knnkit fashion`: classifies Fashion-MNIST on standardized pixels.
import { loadFashionMnist } from "@knnkit/datasets/node";
import { KnnClassifier, pipeline } from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { computeScore, takeItems } from "@knnkit/tabular/internal";
import type { Command } from "commander";
import { formatPredictionErrors, formatScore } from "../format/scores";
import { formatElapsedTime } from "../format/text";
import { executor } from "./executor";
import { createIntegerParser } from "./options";

async function runFashion({ folder, k }: { folder?: string; k: number }): Promise<void> {
  const { train, test, classes, credit } = await loadFashionMnist({ folder });
  const startTime = performance.now();
  const model = pipeline(new StandardScaler(), new KnnClassifier({ k, weights: "distance" }));
  const fitted = model.fit(train.points, takeItems(classes, train.labels));
  const targets = {
    actual: takeItems(classes, test.labels),
    predicted: await fitted.predictAsync(test.points, { pool: executor }),
  };
  console.log(`${formatPredictionErrors({ task: "classification" }, targets)}\n`);
  console.log(formatScore("classification", computeScore("classification", targets)));
  console.log(`${formatElapsedTime(startTime)}\ndata: ${credit}`);
}

/** Adds `fashion`. */
export function addFashionCommand(program: Command): void {
  program
    .command("fashion")
    .description("classify the 10,000 test images of Fashion-MNIST")
    .option("--folder <path>", "the directory of its IDX files (default: download them once, 30 MB)")
    .option("-k, --k <count>", "the number of neighbors", createIntegerParser("-k", 1), 5)
    .action(runFashion);
}
