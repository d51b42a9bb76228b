// Every error of knnkit has a `code` and, where they apply, the `parameter`, `row` and `column` at fault. Callers branch
// on these fields and never on the message. A value of the wrong type is a TypeError; one out of range is a RangeError.

/** The position of the value that caused an error. */
export interface ErrorLocation {
  /** The name of the argument or option. */
  readonly parameter?: string;
  /** The zero-based row index. */
  readonly row?: number;
  /** The zero-based column index, or the column name in a table. */
  readonly column?: number | string;
}

/** An error thrown by knnkit. */
export interface KnnkitError extends Error, ErrorLocation {
  /** Identifies the cause, in kebab-case, such as "out-of-range". Unlike the message, it is stable between releases. */
  readonly code: string;
}

/** An error message. One that mentions its location is a function of it, so that `relocateError` can rewrite it. */
export type ErrorMessage = string | ((location: ErrorLocation) => string);

/** The location of an error, and the error that caused it. */
export interface ErrorDetails extends ErrorLocation, ErrorOptions {}

type ErrorClass = new (message: string, options?: ErrorOptions) => Error;

const messageFormatters = /* @__PURE__ */ new WeakMap<Error, (location: ErrorLocation) => string>();

function assignLocation(error: Error, { parameter, row, column }: ErrorLocation): void {
  for (const [name, value] of Object.entries({ parameter, row, column })) {
    if (value !== undefined) Object.assign(error, { [name]: value });
  }
}

function instantiateError(Class: ErrorClass, code: string, message: ErrorMessage, details: ErrorDetails): KnnkitError {
  const error = Object.assign(new Class(typeof message === "string" ? message : message(details), details), { code });
  assignLocation(error, details);
  if (typeof message === "function") messageFormatters.set(error, message);
  return error;
}

/** Creates the error for a value of the wrong type, or for a call that its receiver does not allow. */
export function createTypeError(code: string, message: ErrorMessage, details: ErrorDetails = {}): KnnkitError {
  return instantiateError(TypeError, code, message, details);
}

/** Creates the error for a value that has the right type and is out of range. */
export function createRangeError(code: string, message: ErrorMessage, details: ErrorDetails = {}): KnnkitError {
  return instantiateError(RangeError, code, message, details);
}

/** Creates the error for a failure that no argument caused, such as a closed resource. */
export function createError(code: string, message: ErrorMessage, details: ErrorDetails = {}): KnnkitError {
  return instantiateError(Error, code, message, details);
}

/** Whether `error` has a code and, if `code` is given, that one. */
export function hasErrorCode(error: unknown, code?: string): error is KnnkitError {
  const actual = (error as Partial<KnnkitError> | null | undefined)?.code;
  return typeof actual === "string" && (code === undefined || actual === code);
}

/**
 * Replaces fields of the location of `error` and rewrites its message to match. A caller that passed a subset of its
 * rows restores their indices with it, and the command replaces option names with flags. Returns `error`.
 */
export function relocateError(error: KnnkitError, location: ErrorLocation): KnnkitError {
  assignLocation(error, location);
  const message = messageFormatters.get(error)?.(error) ?? error.message;
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
  return error;
}

/** Formats a location for a message, as in `points row 1, column 0`. */
export function formatLocation({ parameter, row, column }: ErrorLocation): string {
  const position = [row !== undefined && `row ${row}`, column !== undefined && `column ${JSON.stringify(column)}`];
  return [parameter, position.filter(Boolean).join(", ")].filter(Boolean).join(" ");
}

/** There was not enough memory. The object that needed it is unchanged. */
export class OutOfMemoryError extends RangeError {
  override readonly name = "OutOfMemoryError";
  /** Identifies the error. */
  readonly code = "out-of-memory";
}

/** The runtime lacks, or refuses, a feature that the call needs. */
export class UnsupportedError extends Error {
  override readonly name = "UnsupportedError";
  /** Identifies the error. */
  readonly code = "unsupported";
}
