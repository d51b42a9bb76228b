// Compares the exports of each package with its test/exports.txt, so that every API change is visible in review.
// After an intended change: npx vitest run test/exports.test.ts --update
import { join } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { getCompilerPaths } from "../scripts/root-manifest";
import { listEntryPoints, listPackages, ROOT } from "../scripts/workspace";

const packages = listPackages();
const { options } = ts.convertCompilerOptionsFromJson(
  { module: "esnext", moduleResolution: "bundler", noLib: true, types: [], paths: getCompilerPaths() },
  ROOT,
);
const sourcePaths = packages.flatMap(listEntryPoints).map(({ sourcePath }) => sourcePath);
const program = ts.createProgram(sourcePaths, { ...options, pathsBasePath: ROOT });
const checker = program.getTypeChecker();

/** Returns one line `SPECIFIER NAME` for each export of an entry point, with the suffix ` (type)` if it has no value. */
function listExports({ specifier, sourcePath }) {
  const moduleSymbol = checker.getSymbolAtLocation(program.getSourceFile(sourcePath));
  const valueNames = new Set(
    checker.getPropertiesOfType(checker.getTypeOfSymbol(moduleSymbol)).map(({ name }) => name),
  );
  return checker
    .getExportsOfModule(moduleSymbol)
    .map(({ name }) => `${specifier} ${name}${valueNames.has(name) ? "" : " (type)"}`);
}

function hasWildcardExport({ sourcePath }) {
  const isWildcard = (node) =>
    ts.isExportDeclaration(node) && !(node.exportClause && ts.isNamedExports(node.exportClause));
  return program.getSourceFile(sourcePath).statements.some(isWildcard);
}

describe.each(packages)("$name", (manifest) => {
  const entryPoints = listEntryPoints(manifest);

  test("exports the names in its test/exports.txt", async () => {
    const lines = entryPoints.flatMap(listExports).sort();
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(join(manifest.directory, "test/exports.txt"));
  });

  test("has no `export *` in a public entry point", () => {
    const publicEntryPoints = entryPoints.filter(({ isInternal }) => !isInternal);
    expect(publicEntryPoints.filter(hasWildcardExport).map(({ specifier }) => specifier)).toEqual([]);
  });
});

test.each([
  ["knnkit", /^@knnkit\/(?!kernels|plot|postgres)\w+$|\/parallel$/],
  ["knnkit/node", /^@knnkit\/\w+\/node$/],
])("%s re-exports every name of its libraries", (umbrellaSpecifier, libraryPattern) => {
  const listNames = (isSelected) => {
    const entryPoints = packages.flatMap(listEntryPoints).filter(({ specifier }) => isSelected(specifier));
    return new Set(entryPoints.flatMap(listExports).map((line) => line.slice(line.indexOf(" "))));
  };
  expect(listNames((specifier) => specifier === umbrellaSpecifier)).toEqual(
    listNames((specifier) => libraryPattern.test(specifier)),
  );
});
