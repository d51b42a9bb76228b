// Tests import the packages by name and resolve to their sources, so a change needs no rebuild. The tests in
// test/packaging are the exception: they install the build output.
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { SWIFTSHADER_ENV } from "./packages/webgpu/test/swiftshader.ts";
import { CHROMIUM, NO_CHROMIUM } from "./scripts/chromium.ts";

// The browser tests skip themselves without Chromium, which must not happen in CI.
if (process.env.CI && !CHROMIUM) throw new Error(`CI is set, so the browser tests must run, but ${NO_CHROMIUM}`);

const packagesDirectory = join(import.meta.dirname, "packages");

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@knnkit\/([^/]+)(.*)$/, replacement: `${packagesDirectory}/$1/src$2` },
      { find: /^knnkit(\/.*)?$/, replacement: `${packagesDirectory}/knnkit/src$1` },
    ],
  },
  test: {
    testTimeout: 120_000,
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "sources",
          include: ["**/test/**/*.test.ts"],
          exclude: ["**/node_modules/**", "test/packaging/**", "packages/webgpu/**"],
          provide: { simd: "relaxed" },
        },
      },
      {
        // Safari lacks relaxed SIMD, so the scan kernels also have a plain SIMD build.
        extends: true,
        test: {
          name: "plain SIMD",
          include: ["packages/indexes/test/**/{conformance,sketches,quantization}*.test.ts", "test/simd/*.test.ts"],
          provide: { simd: "plain" },
          setupFiles: ["test/simd/refuse-relaxed.ts"],
        },
      },
      {
        // Dawn loads its Vulkan library from a path that must be set when the process starts.
        extends: true,
        test: { name: "WebGPU", include: ["packages/webgpu/test/*.test.ts"], env: SWIFTSHADER_ENV },
      },
      {
        extends: false,
        test: {
          name: "packaging",
          include: ["test/packaging/*.test.ts"],
          globalSetup: ["test/packaging/install.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
