import { api, type Schemas, unwrap } from "../api/client";
import { useAction } from "../api/queries";
import type { LinkRef } from "../links/editing";
import { moment } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Outcome } from "../ui/States";
import { Table } from "../ui/Table";

export function Reports({ block }: { block(link: LinkRef): Promise<unknown> }) {
  const action = useAction();
  const reports = usePages(
    ["reports"],
    (cursor) => unwrap(api.GET("/api/admin/reports", { params: { query: { cursor, limit: 20 } } })),
    "reports-",
  );
  if (!reports.error && !reports.data?.length && reports.number === 1) return null;
  const actions = ({ id, link }: Schemas["Report"]) => (
    <>
      {link && !link.blocked && (
        <button type="button" class="danger" onClick={() => action.run(() => block(link))}>
          Block the link
        </button>
      )}
      <button
        type="button"
        onClick={() =>
          action.run(() => unwrap(api.DELETE("/api/admin/reports/{id}", { params: { path: { id } } })))
        }
      >
        Dismiss
      </button>
    </>
  );
  return (
    <Card title="Reported by visitors">
      <Outcome error={action.error ?? reports.error} />
      <Table
        rows={reports.data ?? []}
        keyOf={(report) => report.id}
        actions={actions}
        columns={{
          When: (report) => moment(report.createdAt),
          Link: ({ shortUrl, link }) => (
            <>
              <span class="clamp">{shortUrl}</span>
              <span class="clamp soft">{link ? link.url : "No link has this address."}</span>
              {link?.blocked && <span class="badge bad">Blocked</span>}{" "}
              {link?.deleted && <span class="badge">Deleted</span>}
            </>
          ),
          Reason: ({ reason, contact }) => (
            <>
              {reason} <span class="soft">{contact}</span>
            </>
          ),
        }}
      />
      <Pager of={reports} />
    </Card>
  );
}
