// Usage: node main.mjs import|require PACKAGE SPECIFIER…
import { createRequire } from "node:module";
import jobs from "./jobs.cjs";

const [loader, name, ...specifiers] = process.argv.slice(2);
const loadModule = loader === "require" ? createRequire(import.meta.url) : (specifier) => import(specifier);
const allExports = Object.assign({}, ...(await Promise.all(specifiers.map((specifier) => loadModule(specifier)))));
console.log((await jobs[name](allExports)) ? "passed" : "failed");
