import { localTime, timeZone } from "../ui/format";

export interface Range {
  from: string;
  to?: string;
  tz: string;
  interval: "hour" | "day" | "month";
}

const HOUR = 3_600_000;

export const PRESETS = {
  day: "Last 24 hours",
  week: "Last 7 days",
  month: "Last 30 days",
  year: "Last 12 months",
};
export type Preset = keyof typeof PRESETS;

export function dateBefore(days: number): string {
  const date = new Date();
  date.setDate(date.getDate() - days);
  return localTime(date).slice(0, 10);
}

export function presetRange(preset: Preset): Range {
  const start = new Date();
  start.setMinutes(0, 0, 0);
  if (preset === "day")
    return { from: new Date(start.getTime() - 23 * HOUR).toISOString(), tz: timeZone, interval: "hour" };
  if (preset !== "year")
    return { from: dateBefore(preset === "week" ? 6 : 29), tz: timeZone, interval: "day" };
  start.setMonth(start.getMonth() - 11, 1);
  return { from: localTime(start).slice(0, 10), tz: timeZone, interval: "month" };
}

export function customRange(from: string, to: string): Range {
  const days = (Date.parse(to) - Date.parse(from)) / (24 * HOUR);
  return { from, to, tz: timeZone, interval: days < 3 ? "hour" : days < 120 ? "day" : "month" };
}
