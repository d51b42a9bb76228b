import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import { getBenchPath, getCheckoutPath } from "./paths";

/** The packages under test. core and datasets only prepare the inputs, so they always come from this checkout. */
const TIMED_PACKAGES = /^@knnkit\/(?!core|datasets)/;

/**
 * Resolves the benchmark's later imports of knnkit in `KNNKIT_CHECKOUT`, so that the same adapters time both builds.
 * Static imports are resolved before this runs: jobs and adapters must be imported dynamically.
 */
export function redirectImports(): void {
  if (!process.env.KNNKIT_CHECKOUT) return;
  const distUrl = pathToFileURL(getBenchPath("dist")).href;
  const parentURL = pathToFileURL(getCheckoutPath("apps/bench/package.json")).href;
  registerHooks({
    resolve(specifier, context, nextResolve) {
      const isRedirected = TIMED_PACKAGES.test(specifier) && context.parentURL?.startsWith(distUrl);
      return nextResolve(specifier, isRedirected ? { ...context, parentURL } : context);
    },
  });
}
