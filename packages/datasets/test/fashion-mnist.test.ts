import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadFashionMnist } from "@knnkit/datasets/node";
import { afterEach, beforeEach, expect, test } from "vitest";
import { downloadCached } from "../src/node/download";

const IMAGES = Buffer.from("00000803" + "000000020000000100000002" + "01020304", "hex");
const LABELS = Buffer.from("00000801" + "00000002" + "0907", "hex");
const sha256 = createHash("sha256").update(IMAGES).digest("hex");
let directory: string;
let url: string;
let requestCount: number;
const server = createServer((request, response) => {
  requestCount++;
  response.writeHead(request.url.endsWith(".gz") ? 200 : 404, { connection: "close" }).end(gzipSync(IMAGES));
});

beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), "knnkit-"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}`;
  requestCount = 0;
});

afterEach(async () => {
  await once(server.close(), "close");
  rmSync(directory, { recursive: true });
});

test("a file is downloaded once, and again only if the cached copy is corrupt", async () => {
  const file = { url: `${url}/images.gz`, path: join(directory, "images.gz"), sha256 };
  expect([await downloadCached(file), await downloadCached(file), requestCount]).toEqual([IMAGES, IMAGES, 1]);
  writeFileSync(file.path, "corrupt");
  expect([await downloadCached(file), requestCount]).toEqual([IMAGES, 2]);
});

test("a corrupt or failed download is an error and leaves no file", async () => {
  await expect(loadFashionMnist({ url, cache: directory })).rejects.toMatchObject({ code: "checksum-mismatch" });
  await expect(downloadCached({ url: `${url}/gone`, path: join(directory, "a"), sha256 })).rejects.toMatchObject({
    code: "download-failed",
  });
  expect(readdirSync(directory)).toEqual([]);
});

test("loadFashionMnist() reads a directory of plain or gzipped files, and rejects one that lacks a file", async () => {
  await expect(loadFashionMnist({ folder: directory, url })).rejects.toMatchObject({ code: "file-not-found" });
  for (const prefix of ["train", "t10k"]) {
    writeFileSync(join(directory, `${prefix}-images-idx3-ubyte.gz`), gzipSync(IMAGES));
    writeFileSync(join(directory, `${prefix}-labels-idx1-ubyte`), LABELS);
  }
  const { test: testSet } = await loadFashionMnist({ folder: directory, url });
  expect(testSet).toEqual({ points: { data: Uint8Array.of(1, 2, 3, 4), rows: 2, cols: 2 }, labels: [9, 7] });
  expect(requestCount).toBe(0);
});
