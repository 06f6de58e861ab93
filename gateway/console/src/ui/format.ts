export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const count = (value: number) => value.toLocaleString();
export const counted = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
export const day = (time: string) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
export const moment = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** As a `datetime-local` input holds it. Its first ten characters are the date. */
export function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function withoutScheme(url: string): string {
  return url.replace(/^https?:\/\//, "");
}

export function itemsOf(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
