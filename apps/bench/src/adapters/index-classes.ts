// knnkit's index classes, by the names that `--only` takes.
import { checkChoice } from "@knnkit/core";
import * as indexes from "@knnkit/indexes";

const CLASS_NAMES = {
  brute: "BruteForce",
  kdtree: "KdTree",
  balltree: "BallTree",
  hnsw: "Hnsw",
  ivf: "Ivf",
  lsh: "Lsh",
};

/** The classes that `only` names. They are looked up at run time, because a baseline build may lack one. */
export function selectIndexClasses(only: readonly string[] = ["brute"]): [string, typeof indexes.BruteForce][] {
  return only.flatMap((name) => {
    const className = CLASS_NAMES[checkChoice("--only", name, Object.keys(CLASS_NAMES)) as keyof typeof CLASS_NAMES];
    return className in indexes ? [[className, Reflect.get(indexes, className)]] : [];
  });
}
