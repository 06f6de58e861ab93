import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
export type Link = Schemas["Link"];

export const api = createClient<paths>();
export const SIGNED_OUT = "tinyhop:signed-out";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The body of a successful reply. Anything else is thrown, with a message for the user. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(0, "Tinyhop cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return data as T;
  const problem = error as Partial<Schemas["Problem"]> | undefined;
  if (problem?.type === "urn:tinyhop:problem:unauthenticated") dispatchEvent(new Event(SIGNED_OUT));
  throw new ApiError(response.status, problem?.detail ?? `The server answered ${response.status}.`);
}

/** The address of a route that the browser fetches by itself, such as an image or a download. */
export function addressOf(route: keyof paths, values: Record<string, string>): string {
  const query = new URLSearchParams(values);
  const path = route.replace(/{(\w+)}/g, (_, name: string) => {
    query.delete(name);
    return encodeURIComponent(values[name] ?? "");
  });
  return `${path}?${query}`;
}

export type LinkName = Pick<Link, "code" | "domain">;

export function paramsOf({ code, domain }: LinkName) {
  return { params: { path: { code }, query: { domain } } };
}
