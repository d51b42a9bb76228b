import Papa from "papaparse";

/** Returns Papa Parse. The build replaces this module with one that loads the library on the first call. */
export default function loadPapaParse(): typeof Papa {
  return Papa;
}
