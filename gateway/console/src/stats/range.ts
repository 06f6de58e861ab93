import { timeZone } from "../ui/format";
import type { useView } from "../ui/view";

type View = ReturnType<typeof useView>;

export interface Range {
  from: string;
  to?: string;
  tz: string;
  interval: "hour" | "day" | "week" | "month";
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const RANGES = {
  day: "Last 24 hours",
  week: "Last 7 days",
  month: "Last 30 days",
  year: "Last 12 months",
  custom: "Choose dates",
};

/** The zone that the address names, if there is such a one, or else the browser's. */
export function zoneIn(view: View): string {
  const zone = view.text("tz") ?? timeZone;
  try {
    Intl.DateTimeFormat(undefined, { timeZone: zone });
    return zone;
  } catch {
    return timeZone;
  }
}

/** What a clock in the zone shows now, as if that were UTC. Swedish writes times as ISO 8601 does. */
const clockIn = (zone: string) =>
  new Date(`${new Date().toLocaleString("sv", { timeZone: zone }).replace(" ", "T")}Z`);
const dateOf = (clock: Date | number) => new Date(clock).toISOString().slice(0, 10);

export const INTERVALS = { "": "Usual bars", day: "By day", week: "By week", month: "By month" };

export function rangeIn(view: View): Range {
  const range = usualRangeIn(view);
  return { ...range, interval: view.choice("by", INTERVALS) || range.interval };
}

function usualRangeIn(view: View): Range {
  const tz = zoneIn(view);
  const clock = clockIn(tz);
  const daysBack = (days: number) => dateOf(clock.getTime() - days * DAY);
  switch (view.choice("range", RANGES) ?? "month") {
    case "day": {
      const hourStart = (Math.floor(Date.now() / MINUTE) - clock.getUTCMinutes()) * MINUTE;
      return { from: new Date(hourStart - 23 * HOUR).toISOString(), tz, interval: "hour" };
    }
    case "week":
      return { from: daysBack(6), tz, interval: "day" };
    case "month":
      return { from: daysBack(29), tz, interval: "day" };
    case "year":
      return { from: dateOf(clock.setUTCMonth(clock.getUTCMonth() - 11, 1)), tz, interval: "month" };
    case "custom": {
      const [from, to] = [view.text("from") ?? daysBack(29), view.text("to") ?? daysBack(0)];
      const days = (Date.parse(to) - Date.parse(from)) / DAY;
      return { from, to, tz, interval: days < 3 ? "hour" : days < 120 ? "day" : "month" };
    }
  }
}

/** Just as long, and whole hours or days earlier, so that a morning is compared with a morning. */
export function periodBefore(counted: { from: string; to: string; series: unknown[] }, range: Range): Range {
  const [from, to] = [Date.parse(counted.from), Date.parse(counted.to)];
  const shift = Math.max(
    to - from,
    counted.series.length * { hour: HOUR, day: DAY, week: 0, month: 0 }[range.interval],
  );
  const earlier = (time: number) => new Date(Math.max(0, time - shift)).toISOString();
  return { from: earlier(from), to: earlier(to), tz: range.tz, interval: "month" };
}
