import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { checkOptions, type Matrix } from "@knnkit/core";
import { createError, createRangeError, createValueError } from "@knnkit/core/internal";
import type { LabeledPoints } from "../dataset";
import { readIdx } from "../idx";
import { downloadCached } from "./download";

const DEFAULT_URL = "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion";
const CHECKSUMS = {
  "train-images-idx3-ubyte": "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888",
  "train-labels-idx1-ubyte": "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9",
  "t10k-images-idx3-ubyte": "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b",
  "t10k-labels-idx1-ubyte": "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34",
};
const CLASSES = [
  "T-shirt/top",
  "Trouser",
  "Pullover",
  "Dress",
  "Coat",
  "Sandal",
  "Shirt",
  "Sneaker",
  "Bag",
  "Ankle boot",
];

/** Where `loadFashionMnist` finds its files. */
export interface FashionMnistOptions {
  /** A directory that holds the four IDX files, gzipped or not. With it, nothing is downloaded. */
  readonly folder?: string;
  /** The directory that cacheRoot the download. Default: knnkit/fashion-mnist in `XDG_CACHE_HOME` or ~/.cache. */
  readonly cache?: string;
  /** The URL of a directory that serves the four gzipped files. Default: Zalando Research's repository. */
  readonly url?: string;
}

/** Images of clothing, each a row of 28 × 28 bytes, labeled 0..9. */
export interface FashionMnist {
  /** The 60,000 training images. */
  readonly train: LabeledPoints<number>;
  /** The 10,000 test images. */
  readonly test: LabeledPoints<number>;
  /** The name of each label. */
  readonly classes: string[];
  /** The authors of the data, and its license. */
  readonly credit: string;
}

async function readFromDirectory(directory: string, name: string): Promise<Matrix> {
  const path = [`${name}.gz`, name].map((file) => join(directory, file)).find(existsSync);
  if (!path)
    throw createError("file-not-found", `${directory} contains neither ${name}.gz nor ${name}`, {
      parameter: "folder",
    });
  try {
    const bytes = await readFile(path);
    return readIdx(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  } catch (cause) {
    throw createError("invalid-format", `could not read ${path}: ${(cause as Error).message}`, { cause });
  }
}

/** Loads Fashion-MNIST from the directory `folder`, or else downloads (30 MB), verifies and cacheRoot it. */
export async function loadFashionMnist(options: FashionMnistOptions = {}): Promise<FashionMnist> {
  checkOptions("loadFashionMnist", options, ["folder", "cache", "url"]);
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && typeof value !== "string") throw createValueError(name, "a string", value);
  }
  const cacheRoot = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const { folder, cache = join(cacheRoot, "knnkit", "fashion-mnist"), url = DEFAULT_URL } = options;

  async function readMatrix(name: keyof typeof CHECKSUMS): Promise<Matrix> {
    if (folder !== undefined) return readFromDirectory(folder, name);
    const fileUrl = `${url.replace(/\/$/, "")}/${name}.gz`;
    return readIdx(await downloadCached({ url: fileUrl, path: join(cache, `${name}.gz`), sha256: CHECKSUMS[name] }));
  }
  async function readSubset(prefix: "train" | "t10k"): Promise<LabeledPoints<number>> {
    const points = await readMatrix(`${prefix}-images-idx3-ubyte`);
    const labels = Array.from((await readMatrix(`${prefix}-labels-idx1-ubyte`)).data);
    if (labels.length === points.rows) return { points, labels };
    throw createRangeError(
      "length-mismatch",
      `the ${prefix} files hold ${points.rows} images but ${labels.length} labels`,
    );
  }
  const credit = "H. Xiao, K. Rasul and R. Vollgraf (2017), Zalando Research; MIT";
  return { train: await readSubset("train"), test: await readSubset("t10k"), classes: [...CLASSES], credit };
}
