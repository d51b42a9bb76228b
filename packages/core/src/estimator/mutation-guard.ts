import { createTypeError } from "../errors";
import type { PredictOptions } from "./interfaces";

/** Refuses changes to an estimator while one of its own calls, and so possibly a caller's callback, is on the stack. */
export class MutationGuard {
  private depth = 0;

  /** Runs `operation`, which may call callbacks. */
  run<Result>(operation: () => Result): Result {
    this.depth++;
    try {
      return operation();
    } finally {
      this.depth--;
    }
  }

  /** `options`, with an `onProgress` that is guarded also when an asynchronous call reports later. */
  wrapProgress<Options extends PredictOptions | undefined>(options: Options): Options {
    const onProgress = options?.onProgress;
    if (typeof onProgress !== "function") return options;
    const guarded: PredictOptions = { onProgress: (progress) => this.run(() => onProgress(progress)) };
    return { ...options, ...guarded };
  }

  /** Runs `operation`, the body of the mutating method `methodName`, unless it was called from a callback. */
  mutate<Result>(methodName: string, operation: () => Result): Result {
    if (this.depth === 0) return this.run(operation);
    throw createTypeError("mutation-in-callback", `${methodName}() cannot be called from a callback of the same model`);
  }
}
