import type { Schemas } from "../api/client";
import { bytes, count, duration, precisely } from "../ui/format";

export type Limit = Schemas["Throttle"] & Schemas["Budget"];
export type Knob = keyof Schemas["OverriddenKnobs"];

export const KINDS = {
  throttle: {
    route: "/api/admin/throttles/{name}",
    list: "/api/admin/throttles",
    knobs: ["rps", "burst", "window"],
  },
  budget: { route: "/api/admin/budgets/{name}", list: "/api/admin/budgets", knobs: ["bytes", "window"] },
} as const;
export type Kind = keyof typeof KINDS;

export const KNOBS: Record<Knob, { label: string; hint?: string }> = {
  rps: {
    label: "Rate a second",
    hint: "Rounded up to a whole number for each window. 0 closes it, and -1 lifts it.",
  },
  burst: { label: "Burst", hint: "How many windows' worth can be saved up." },
  bytes: { label: "Bytes", hint: "For each window. 0 closes it, and -1 lifts it." },
  window: { label: "Window in seconds" },
};

export const PURPOSES: Record<string, string> = {
  "sign-up": "Sign-ups from one address",
  "sign-in-by-address": "Sign-ins from one address",
  "sign-in-by-name": "Sign-ins to one username",
  "second-factor": "Codes tried for one username",
  report: "Reports from one address",
  "link-password": "Link passwords tried from one address",
  mail: "Mails that one account has sent",
  "shared-stats": "Views of shared statistics from one address",
  "reset-by-address": "Password resets from one address",
  "reset-by-name": "Password resets of one username",
  create: "New links of one account or team",
  writes: "What one account sends",
  reads: "What one account lists and downloads",
  "s3-writes": "One account's clicks sent to S3",
  "s3-reads": "One account's clicks read from S3",
};

/** What the knobs come to. A throttle gains a whole number each window, which can be above its rate. */
export function inForce(limit: Limit): string {
  const amount = limit.rps ?? limit.bytes ?? 0;
  if (amount <= 0) return amount === 0 ? "Closed" : "No limit";
  const window = limit.window ?? 1;
  if (!limit.refill) return `${bytes(amount)} every ${duration(window)}`;
  const rate = precisely(limit.refill / window);
  return `${count(limit.refill)} every ${duration(window)} (${rate} a second), ${count(limit.capacity ?? 0)} at once`;
}

export function lockOutWarning(name: string, rate: string): string | undefined {
  if (!name.startsWith("sign-in") || rate === "" || Number(rate) !== 0) return;
  return "Closing this locks people out, admins too. Once your own session ends, only the rescue key in the manual gets you back in.";
}
