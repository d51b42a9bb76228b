// Runs the AssemblyScript compiler on one module.
import { readFileSync } from "node:fs";
import type { FunctionPrototype, Program } from "assemblyscript";
import asc, { type Transform } from "assemblyscript/asc";

/** The result of one compilation. */
export interface Assembly {
  readonly binary: Buffer<ArrayBuffer>;
  /** The paths of the source files that the compiler read. */
  readonly sourcePaths: string[];
  /** A TypeScript method signature for each exported function. */
  readonly signatures: string[];
}

const FLAGS = [
  "-O3 --runtime stub --enable simd --importMemory --maximumMemory 65536 --noAssert --use abort=",
  // Warning 201 is about mixing usize and 32-bit integers, which matters only for 64-bit memories.
  "--disableWarning 201",
  // A second round of local-variable passes removes some hundred bytes.
  "--runPasses simplify-locals,coalesce-locals,reorder-locals,vacuum",
].flatMap((line) => line.split(" "));

const MEMORY_IMPORT = Buffer.from("\x03env\x06memory\x02", "latin1");

/** The offset of the limits flag of the import `env.memory`: 1 for a memory with a maximum, 3 if it is also shared. */
export function findMemoryFlagOffset(binary: Buffer): number {
  return binary.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
}

function formatSignature(name: string, { functionTypeNode, declaration }: FunctionPrototype): string {
  const parameters = functionTypeNode.parameters.map(
    ({ name, type }) => `${name.text}: ${type.range.toString() === "bool" ? "boolean" : "number"}`,
  );
  const result = functionTypeNode.returnType.range.toString() === "void" ? "void" : "number";
  const comment = `/** Documented in ${declaration.range.source.normalizedPath}. */`;
  return `${comment}\n  ${name}(${parameters.join(", ")}): ${result};`;
}

/** Compiles assembly/NAME/index.ts, relative to `packageDirectory`. */
export async function assembleModule(packageDirectory: string, name: string, extraFlags: string[]): Promise<Assembly> {
  const entry = `assembly/${name}/index`;
  const sourcePaths: string[] = [];
  const signatures: string[] = [];
  let binary = Buffer.alloc(0);
  const signatureCollector = {
    afterInitialize(program: Program): void {
      for (const [exportName, element] of program.filesByName.get(entry)?.exports ?? []) {
        signatures.push(formatSignature(exportName, element as FunctionPrototype));
      }
    },
  };
  const { error } = await asc.main([`${entry}.ts`, "--outFile", "out.wasm", ...FLAGS, ...extraFlags], {
    stderr: process.stderr,
    transforms: [signatureCollector as Transform],
    readFile(path: string): string | null {
      if (!path.startsWith("assembly/")) return null;
      const text = readFileSync(`${packageDirectory}/${path}`, "utf8");
      sourcePaths.push(path);
      return text;
    },
    writeFile(_path: string, contents: Uint8Array | string): void {
      binary = Buffer.from(contents);
    },
  });
  if (error) throw error;
  return { binary, sourcePaths, signatures };
}
