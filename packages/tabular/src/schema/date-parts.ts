// The periodic parts of a date, which its count of days hides from a distance. They are in UTC, like the days.
import { computeRange } from "../arrays";

/** The parts of a date that become features. */
export const DATE_PARTS = ["weekday", "month", "timeOfDay"] as const;

/** One of `DATE_PARTS`. */
export type DatePart = (typeof DATE_PARTS)[number];

const MILLISECONDS_PER_DAY = 86_400_000;
const SECONDS_PER_DAY = 86_400;
const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** A part adds to the day count only if its values recur, which takes one and a half periods. */
const MIN_SPAN_DAYS = { weekday: 1.5 * 7, month: 1.5 * 365, timeOfDay: 1.5 };
/** With fewer than four rows for each weekday or month, a part only adds noise to the distance. */
const MIN_ROW_COUNTS = { weekday: 4 * 7, month: 4 * 12, timeOfDay: 0 };
const PART_NAMES = { weekday: "weekday", month: "month", timeOfDay: "time of day" };

/** Returns a part of each date: the name of its weekday or month, or the hours since midnight. */
export function extractDatePart(days: Float64Array, part: DatePart): Float64Array | (string | null)[] {
  if (part === "timeOfDay") return days.map((day) => Math.round((day - Math.floor(day)) * SECONDS_PER_DAY) / 3600);
  return Array.from(days, (day) => {
    const date = new Date(Math.round(day * MILLISECONDS_PER_DAY));
    return (part === "weekday" ? WEEKDAYS[date.getUTCDay()] : MONTHS[date.getUTCMonth()]) ?? null;
  });
}

/** Lists the parts whose periods the dates in the column `column` repeat, each with the name of its feature. */
export function listDateParts(column: string, days: Float64Array): { part: DatePart; name: string }[] {
  const [min, max] = computeRange(days);
  return DATE_PARTS.filter((part) => max - min >= MIN_SPAN_DAYS[part] && days.length >= MIN_ROW_COUNTS[part]).map(
    (part) => ({
      part,
      name: `${column} (${PART_NAMES[part]})`,
    }),
  );
}
