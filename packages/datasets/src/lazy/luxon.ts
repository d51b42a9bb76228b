import * as luxon from "luxon";

/** Returns Luxon. The build replaces this module with one that loads the library on the first call. */
export default function loadLuxon(): typeof luxon {
  return luxon;
}
