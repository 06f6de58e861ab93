import createClient from "openapi-fetch";
import { store } from "../ui/store";
import type { components, paths } from "./schema";
import { withTeam } from "./team";

export type Schemas = components["schemas"];
export type Link = Schemas["Link"];

/** The id of the account that this tab shows. Another tab can change the cookie under it. */
export const shownAccount = store("", "account");

class TeamRequest extends Request {
  constructor(address: RequestInfo | URL, options?: RequestInit) {
    super(withTeam(String(address)), options);
  }
}

export const api = createClient<paths>({ Request: TeamRequest });
api.use({
  onRequest({ request, schemaPath }) {
    const asksWho = schemaPath === "/api/me" && request.method === "GET";
    if (shownAccount.get() && !asksWho) request.headers.set("Tinyhop-Account", shownAccount.get());
  },
});

export class ApiError extends Error {
  readonly kind: string;

  constructor(
    readonly status: number,
    readonly problem: Partial<Schemas["Problem"]>,
    readonly retryAfterSeconds = 0,
  ) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.kind = problem.type?.replace("urn:tinyhop:problem:", "") ?? "";
  }
}

/** The body of a successful reply. Anything else is thrown. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(0, { detail: "The server cannot be reached. Check your connection, and try again." });
  });
  if (response.ok) return data as T;
  throw new ApiError(response.status, error ?? {}, Number(response.headers.get("Retry-After")));
}

/** For `catch`: turns one status into null, and throws the rest again. */
export const nullOn = (status: number) => (error: unknown) => {
  if (error instanceof ApiError && error.status === status) return null;
  throw error;
};

/** The address of a route that the browser fetches by itself, such as an image or a download. */
export function addressOf(route: keyof paths, values: Record<string, string>): string {
  const query = new URLSearchParams(values);
  const path = route.replace(/{(\w+)}/g, (_, name: string) => {
    query.delete(name);
    return encodeURIComponent(values[name] ?? "");
  });
  return withTeam(`${path}?${query}`);
}

export type LinkName = Pick<Link, "code" | "domain">;

export function paramsOf({ code, domain }: LinkName) {
  return { params: { path: { code }, query: { domain } } };
}
