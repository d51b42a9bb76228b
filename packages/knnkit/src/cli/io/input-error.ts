/** The path that stands for standard input. */
export const STANDARD_INPUT = "-";

/** The contents of an input are invalid. `cause` is the error of the reader or of the model. */
export class InputError extends Error {
  /** The path of the input, or "standard input". */
  readonly inputName: string;

  constructor(path: string, cause: unknown) {
    super(`could not read ${path}`, { cause });
    this.inputName = path === STANDARD_INPUT ? "standard input" : path;
  }
}

/** Runs `action`, and attributes its errors to the input at `path`, except those of other files and interrupts. */
export async function withInputPath<Result>(path: string, action: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await action();
  } catch (cause) {
    const error = cause as NodeJS.ErrnoException;
    if (error.path || error.syscall === "write" || error.name === "AbortError") throw error;
    throw new InputError(path, cause);
  }
}
