/** Why saved bytes could not be loaded. */
export type LoadFault = "foreign" | "truncated" | "altered" | "newer" | "invalid" | "other-kind" | "needs-function";

/** Saved bytes could not be loaded. */
export class LoadError extends Error {
  override readonly name = "LoadError";
  /** Identifies the error. */
  readonly code = "load-failed";
  /** What is wrong with the bytes. */
  readonly fault: LoadFault;

  /** `options.cause` is the error that validation threw, if there is one. */
  constructor(fault: LoadFault, message: string, options?: ErrorOptions) {
    super(message, options);
    this.fault = fault;
  }
}

/** Validates deserialized data: throws unless `isValid`. `readContainer` reports that as a `LoadError`. */
export function assertValidField(isValid: unknown, fieldName: string): asserts isValid {
  if (!isValid) throw new RangeError(`${fieldName} is invalid`);
}
