// The options and arguments that several commands share.
import { checkInteger } from "@knnkit/core";
import { type Command, Option } from "commander";
import { STANDARD_INPUT } from "../io/input-error";
import { INPUT_FORMATS } from "../io/read-options";

export { addReadOptions } from "../io/read-options";

/** Creates the parser of a flag that takes an integer of at least `min`. */
export function createIntegerParser(flag: string, min: number): (text: string) => number {
  return (text) => checkInteger(flag, /^\d+$/.test(text) ? Number(text) : text, min);
}

/** Creates an option that takes one of `choices`. */
export function createChoiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

/** Adds a command that takes a model file and a table. */
export function addModelCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<model>", "a file from train --out")
    .argument("[table]", `${INPUT_FORMATS}, or standard input`, STANDARD_INPUT);
}
