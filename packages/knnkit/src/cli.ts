#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../package.json";
import { addDemoCommand } from "./cli/commands/demo";
import { addEvaluateCommand } from "./cli/commands/evaluate";
import { addFashionCommand } from "./cli/commands/fashion";
import { addPredictCommand } from "./cli/commands/predict";
import { addSearchCommand } from "./cli/commands/search";
import { addTrainCommand } from "./cli/commands/train";
import { formatError } from "./cli/format/error";
import { toSingleLine } from "./cli/format/text";

const program = new Command("knnkit")
  .description("k-nearest neighbors for tables. With no arguments, it trains on the bundled penguins.")
  .version(version)
  .configureOutput({ outputError: (message, write) => write(`${toSingleLine(message)}\n`) });
addTrainCommand(program);
addPredictCommand(program);
addEvaluateCommand(program);
addSearchCommand(program);
addDemoCommand(program);
addFashionCommand(program);

let activeCommand = program;
program.hook("preAction", (_, command) => {
  activeCommand = command;
});

function exitWithError(error: NodeJS.ErrnoException): void {
  // A reader such as `head` has closed the pipe, which is not a failure.
  if (error.code === "EPIPE") process.exit(0);
  program.error(`error: ${formatError(error, activeCommand)}`);
}

process.stdout.on("error", exitWithError);
const commandArguments = process.argv.slice(2);
await program
  .parseAsync(commandArguments.length > 0 ? commandArguments : ["train"], { from: "user" })
  .catch(exitWithError);
