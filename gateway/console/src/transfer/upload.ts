import { api, type Schemas, unwrap } from "../api/client";
import type { operations } from "../api/schema";
import { teamStore } from "../ui/store";

export type ImportOptions = NonNullable<operations["startImport"]["parameters"]["query"]>;
export type Origin = File | Schemas["Pull"];

interface Upload {
  origin: Origin;
  options: ImportOptions;
  /** The import that it became, once it has arrived. */
  id?: string;
  error?: Error;
}

const LARGEST_FILE = 2 ** 30;

/** The file or server that was last chosen. It stays at hand while other pages are open, and is never saved. */
export const upload = teamStore<Upload | null>(null);

export async function send(origin: Origin, options: ImportOptions) {
  const sending = { origin, options };
  const kept = upload.here();
  kept.set(sending);
  const outcome = await start(origin, options).catch((error: Error) => ({ error }));
  if (kept.get() === sending) kept.set({ ...sending, ...outcome });
}

/** Previews it again. A column that had the same meaning gives it up. */
export function previewWith(change: ImportOptions | Record<string, string>) {
  const sent = upload.get();
  if (!sent) return;
  const isColumn = ([name, meaning]: [string, unknown]) => name.startsWith("column.") && meaning !== "ignore";
  const taken = Object.entries(change)
    .filter(isColumn)
    .map(([, meaning]) => meaning);
  const others = Object.entries(sent.options).filter(
    (option) => !(isColumn(option) && taken.includes(option[1])),
  );
  send(sent.origin, { ...Object.fromEntries(others), ...change, dryRun: true });
}

async function start(origin: Origin, query: ImportOptions) {
  if (!(origin instanceof File))
    return unwrap(api.POST("/api/imports/pull", { params: { query }, body: origin }));
  if (origin.size > LARGEST_FILE) throw new Error("The file is larger than 1 GB. Split it in parts.");
  // A browser refuses to read a file that has changed, and fetch reports that as a failure of the network.
  await origin
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("The file has been changed or moved since you chose it. Choose it again.");
    });
  return unwrap(
    api.POST("/api/imports", {
      params: { query: { ...query, name: origin.name } },
      body: "",
      bodySerializer: () => origin,
      headers: { "Content-Type": "text/plain" },
    }),
  );
}
