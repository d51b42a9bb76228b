/** Returns the minimum time of `runCount` runs, and the result of the last. */
export async function measureMinTime<Result>(
  runCount: number,
  operation: () => Result | Promise<Result>,
): Promise<{ ms: number; result: Result }> {
  let [ms, result] = [Infinity, undefined as Result];
  for (let run = 0; run < runCount; run++) {
    const start = performance.now();
    result = await operation();
    ms = Math.min(ms, performance.now() - start);
  }
  return { ms, result };
}
