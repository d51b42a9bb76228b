import { listEntryPoints } from "../../scripts/workspace";

/** Lists the import specifier of each subpath that a package exports. */
export const listSpecifiers = (manifest) => listEntryPoints(manifest).map(({ specifier }) => specifier);

/** Lists the specifiers that must load without the optional peer dependencies. A LangChain store extends a peer's class. */
export const listStandaloneSpecifiers = (manifest) =>
  listSpecifiers(manifest).filter((specifier) => !specifier.endsWith("/langchain"));
