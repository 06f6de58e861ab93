import { api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { DialogButton } from "../ui/Dialog";
import { counted } from "../ui/format";
import { pageAt } from "../ui/view";
import { inThirtyDays } from "./LinkParts";
import { undoableEdit } from "./Undo";

const AT_ONCE = 100;

const expiring = (cursor?: string) =>
  unwrap(
    api.GET("/api/links", {
      params: { query: { status: "active", expiresBefore: inThirtyDays(), limit: AT_ONCE, cursor } },
    }),
  );

async function renewAll() {
  const renew = undoableEdit((link) => (link.neverExpires ? {} : { expiresAt: null }));
  let cursor: string | undefined;
  do {
    const page = await expiring(cursor);
    for (const link of page.items) await renew(link);
    cursor = page.next ?? undefined;
  } while (cursor);
}

export function Expiring({ mayWrite }: { mayWrite: boolean }) {
  const page = useLoad(["expiring"], () => expiring(), { every: 60_000 }).data;
  if (!page?.items.length) return null;
  const some = `${page.next ? "Over " : ""}${counted(page.items.length, "link")}`;
  return (
    <div class="notice row spread">
      {some} will expire within 30 days.
      <span class="row">
        <a class="button" href={pageAt("", { status: "expiring" })}>
          Show
        </a>
        {mayWrite && (
          <DialogButton
            opener="Renew all"
            title={`Renew ${some.toLowerCase()}?`}
            submit="Renew"
            onSubmit={renewAll}
          >
            <p>Each gets a new link's whole lifetime. To renew only some, show them and select those.</p>
          </DialogButton>
        )}
      </span>
    </div>
  );
}
