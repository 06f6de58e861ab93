import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../api/client";
import { useAction, useLoad } from "../api/queries";
import { useSeat } from "../teams/seat";
import { DialogButton } from "../ui/Dialog";
import { moment } from "../ui/format";
import { Card } from "../ui/Page";
import { Snippet } from "../ui/Snippet";
import { Outcome } from "../ui/States";
import { Table } from "../ui/Table";
import { useView } from "../ui/view";
import { MadeBy, Resume } from "../webhooks/Paused";
import { RANGES, rangeIn } from "./range";

const ROUTE = "/api/shares";

/** So that it opens on the figures that its maker sees, in any zone. */
function withRange(address: string, view: ReturnType<typeof useView>): string {
  const url = new URL(address);
  const { from, to, tz } = rangeIn(view);
  url.search = String(
    new URLSearchParams({ range: view.choice("range", RANGES) ?? "month", ...(to && { from, to }), tz }),
  );
  return url.href;
}

/** The secret pages of a link or a tag, or with no subject, all of them. */
export function Sharing({ subject }: { subject?: Schemas["NewSharedPage"] }) {
  const { mayWrite } = useSeat();
  const view = useView();
  const action = useAction();
  const [made, setMade] = useState<Schemas["SharedPage"]>();
  const pages = useLoad(["shares"], () => unwrap(api.GET(ROUTE))).data?.items.filter(
    ({ tag, code, domain }) =>
      !subject ||
      (tag?.toLowerCase() === subject.tag?.toLowerCase() &&
        code === subject.code &&
        domain === subject.domain),
  );
  if (!pages || (pages.length === 0 && !(subject && mayWrite))) return null;
  const share = subject && mayWrite && (
    <button
      type="button"
      onClick={() => action.run(() => unwrap(api.POST(ROUTE, { body: subject })).then(setMade))}
    >
      Share these figures
    </button>
  );
  const actions = ({ id, paused }: Schemas["SharedPage"]) => {
    const params = { path: { id } };
    return (
      <>
        {paused && (
          <Resume
            audience="Everyone who has its address sees the figures again, its first maker too."
            onSubmit={() => unwrap(api.PATCH("/api/shares/{id}", { params, body: { paused: false } }))}
          />
        )}
        <DialogButton
          opener="Revoke"
          title="Revoke this page?"
          submit="Revoke"
          danger
          onSubmit={() => unwrap(api.DELETE("/api/shares/{id}", { params }))}
        >
          <p>Its address stops working at once.</p>
        </DialogButton>
      </>
    );
  };
  return (
    <Card title="Shared pages" actions={share}>
      {action.error && <Outcome error={action.error} />}
      {made?.url && pages.some(({ id }) => id === made.id) && (
        <>
          <p role="status">Copy the address now: it is shown only once.</p>
          <Snippet name="The shared page's address" text={withRange(made.url, view)} />
        </>
      )}
      {pages.length === 0 ? (
        <p class="soft">Anyone with a shared page's address sees these statistics, without an account.</p>
      ) : (
        <Table
          rows={pages}
          keyOf={(page) => page.id}
          actions={mayWrite ? actions : undefined}
          columns={{
            Of: ({ tag, code, domain }) =>
              tag
                ? `The tag ${tag}${domain ? ` on ${domain}` : ""}`
                : code
                  ? `${domain}/${code}`
                  : "A link that is gone",
            Made: (page) => moment(page.createdAt),
            By: (page) => <MadeBy grant={page} />,
          }}
        />
      )}
    </Card>
  );
}
