import { useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { addressOf, api, unwrap } from "../api/client";
import { Field } from "../ui/Field";
import { itemsOf, moment, timeZone } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import { useView } from "../ui/view";
import { fieldName } from "../ui/words";

const SPECIAL: Record<string, string> = {
  "signin.succeeded": "Signed in",
  "signin.refused": "Sign-in refused",
  "links.sent": "Links handed over",
};

const ACTIONS = Object.entries({
  link: "created updated deleted restored blocked unblocked",
  links: "created imported sent received",
  tag: "renamed deleted",
  team: "created updated deleted",
  member: "added updated removed",
  invitation: "created revoked",
  key: "created revoked",
  share: "created updated revoked",
  webhook: "created updated deleted",
  domain: "set removed",
  host: "blocked unblocked",
  report: "dismissed",
  clicks: "erased",
  limit: "set reset",
  account: "created updated deleted",
  signin: "succeeded refused",
}).flatMap(([thing, deeds]) => deeds.split(" ").map((deed) => `${thing}.${deed}`));

/** `link.created` reads "Link made". */
function deedOf(action: string): string {
  const words = action.replace(".", " ").replace("created", "made").replace("updated", "changed");
  return SPECIAL[action] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** A link's entry lists the fields that changed, by the API's names. */
const detailOf = ({ action, detail }: Schemas["AuditEntry"]) =>
  detail && action === "link.updated" ? itemsOf(detail).map(fieldName).join(", ") : detail;

export function AuditLog({ whole }: { whole?: boolean }) {
  const view = useView();
  const route = whole ? "/api/admin/audit" : "/api/audit";
  const filter = Object.fromEntries(
    ["by", "action", "subject", "from", "to"].flatMap((name) =>
      view.all(`audit-${name}`).map((value) => [name, value]),
    ),
  );
  const isFiltered = Object.keys(filter).length > 0;
  const entries = usePages(
    ["audit", whole, filter],
    (cursor) => unwrap(api.GET(route, { params: { query: { ...filter, tz: timeZone, cursor, limit: 25 } } })),
    "audit-",
  );
  const narrow = (name: string) => (value: string) =>
    view.set(
      { [`audit-${name}`]: value.trim(), "audit-after": undefined, "audit-page": undefined },
      { replace: true },
    );
  const download = (
    <a
      class="button"
      download
      href={addressOf(route, { ...filter, tz: timeZone, format: "csv", excel: "true" })}
    >
      Download
    </a>
  );
  const [isOpen] = useState(isFiltered);
  return (
    <Card title="Audit log" actions={download}>
      <details open={isOpen}>
        <summary>Filter</summary>
        <div class="grid">
          <Field label="Who" name="by" initial={filter.by} onChange={narrow("by")} />
          <Field
            label="What"
            name="action"
            initial={filter.action}
            choices={{
              "": "Anything",
              ...Object.fromEntries(ACTIONS.map((action) => [action, deedOf(action)])),
            }}
            onChange={narrow("action")}
          />
          <Field label="To what" name="subject" initial={filter.subject} onChange={narrow("subject")} />
          <Field label="First day" name="from" type="date" initial={filter.from} onChange={narrow("from")} />
          <Field label="Last day" name="to" type="date" initial={filter.to} onChange={narrow("to")} />
        </div>
      </details>
      <Await of={entries}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="soft">{isFiltered ? "Nothing matches." : "Nothing has happened yet."}</p>
          ) : (
            <Table
              rows={rows}
              columns={{
                When: (entry) => moment(entry.at),
                Who: (entry) => (
                  <>
                    {entry.by} {entry.key && <span class="badge">Key: {entry.key}</span>}
                  </>
                ),
                What: (entry) => (
                  <>
                    <b>{deedOf(entry.action)}</b> {entry.subject} <span class="soft">{detailOf(entry)}</span>{" "}
                    {whole && entry.teamName && <span class="badge">{entry.teamName}</span>}
                  </>
                ),
              }}
            />
          )
        }
      </Await>
      <Pager of={entries} />
    </Card>
  );
}
