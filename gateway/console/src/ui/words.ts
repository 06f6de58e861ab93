import { ApiError } from "../api/client";
import { duration, moment } from "./format";

/** What the console calls the API's fields. */
const FIELD_NAMES: Record<string, string> = {
  url: "Destination",
  code: "Alias",
  shortUrl: "Short link",
  createdAt: "Date made",
  expiresAt: "Expiry",
  maxClicks: "Visit limit",
  redirectStatus: "Redirect",
  forwardQuery: "Passing the query on",
  passwordHash: "Password",
  startsAt: "Start",
  disabled: "Turned off",
  fallbackUrl: "Fallback",
  forwardPath: "Passing the path on",
  overrideQuery: "Replacing the destination's parameters",
  color: "The colour",
  imprintUrl: "The imprint",
  privacyUrl: "The privacy notice",
  from: "The first date",
  to: "The last date",
  tz: "The time zone",
  q: "The search",
};

export function fieldName(field: string): string {
  const words = field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return FIELD_NAMES[field] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The API tells a program what to send. These tell a person what to do here. */
const REWORDINGS: [RegExp, string][] = [
  [/, as in column\.NAME=\w+(, or leave out owners=keep)?/, " under “Columns”"],
  [/Name its encoding, as in charset=.*?, or/, "Choose its encoding under “Encoding”, or"],

  [/^brand\./, ""],
  [/at \/api\/me/, "in Settings"],
  [/^currentPassword is not/, "That is not"],
  [/password or maxClicks/, "password or a visit limit"],
  [/need "private": true/, "need a private link"],
  [/^cursor: must be the 'next' of an earlier page/, "This address names no page of the list."],
  [/^The link is now at version.*/, "Someone changed this link a moment ago. Try again."],
];

export function plainly(text: string): string {
  const reworded = REWORDINGS.reduce((last, [pattern, words]) => last.replace(pattern, words), text);
  return reworded
    .replace(
      /(^|; )([a-z][A-Za-z]*)(?:\[\d+\])?: (?=(.))/g,
      (_, lead, field, next) => `${lead}${fieldName(field)}${/[A-Z]/.test(next) ? ":" : ""} `,
    )
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => moment(time));
}

export function messageOf(error: unknown): string {
  if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
  const wait = `Try again in ${duration(Math.max(1, error.retryAfterSeconds))}.`;
  if (error.kind === "unauthenticated") return "Your session had ended. Try again once you are signed in.";
  if (error.kind !== "throttled" && error.kind !== "budget-spent") return plainly(error.message);
  if (error.message.includes("has closed")) return "An admin has turned this off for now.";
  if (error.message.includes("in smaller parts")) return "That is more than this account may do at once.";
  if (error.kind === "budget-spent") return `This account has used up its share of data for now. ${wait}`;
  return `That was too many tries in a short time. ${wait}`;
}
