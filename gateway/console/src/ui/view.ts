import { useLocation } from "preact-iso/router";

type Changes = Record<string, string | string[] | undefined>;

/** The choices that go along from one page to the next. */
const CARRIED = ["team", "range", "from", "to", "by", "tz"];

function withChanges(path: string, query: URLSearchParams, changes: Changes): string {
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values ?? []].flat()) if (value) query.append(name, value);
  }
  return query.size > 0 ? `${path}?${query}` : path;
}

/** The address of one of the console's pages. */
export function pageAt(path: string, values: Changes = {}): string {
  const carried = [...new URLSearchParams(location.search)].filter(([name]) => CARRIED.includes(name));
  return withChanges(`/app/${path}`, new URLSearchParams(carried), values);
}

/** The address holds the view, so that a reload, Back and a colleague all find the same. */
export function useView() {
  const { url, route } = useLocation();
  const query = new URL(url, location.origin).searchParams;

  function set(changes: Changes, { replace = false } = {}) {
    route(
      withChanges(location.pathname, new URLSearchParams(location.search), changes) + location.hash,
      replace,
    );
  }

  return {
    text: (name: string) => query.get(name) || undefined,
    all: (name: string) => query.getAll(name),
    /** Undefined for a value that is not among the choices. */
    choice: <K extends string>(name: string, choices: Record<K, string>) =>
      Object.keys(choices).find((key) => key === query.get(name)) as K | undefined,
    set,
    /** Another filter starts again at the first page. */
    filter: (changes: Changes, how?: { replace: boolean }) =>
      set({ ...changes, page: undefined, after: undefined }, how),
  };
}
