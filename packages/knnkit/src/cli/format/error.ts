// Errors in the terms of the command: with the path of the input, and with flags for option names.
import { getSystemErrorMap } from "node:util";
import { hasErrorCode, relocateError } from "@knnkit/core/internal";
import type { Command } from "commander";
import { InputError } from "../io/input-error";

/** Returns the flag of `command` that sets the library option `optionName`, or that name if there is none. */
export function formatFlag(command: Command, optionName: string): string {
  const options = command.options.filter((option) => option.attributeName() === optionName);
  return options.map(({ short, long }) => (optionName.length === 1 ? short : long)).join(" or ") || optionName;
}

/** Formats an error that ended `command`. */
export function formatError(error: NodeJS.ErrnoException, command: Command): string {
  if (error instanceof InputError) return `${error.inputName}: ${formatError(error.cause as Error, command)}`;
  const systemMessage = getSystemErrorMap().get(error.errno as number)?.[1];
  if (systemMessage && error.syscall) return error.path ? `${error.path}: ${systemMessage}` : systemMessage;
  if (hasErrorCode(error) && error.parameter) relocateError(error, { parameter: formatFlag(command, error.parameter) });
  return String(error.message);
}
