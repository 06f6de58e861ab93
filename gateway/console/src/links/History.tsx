import { api, type Link, paramsOf, type Schemas, unwrap } from "../api/client";
import { conditionsInWords } from "../rules/conditions";
import { count, moment } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import { fieldName } from "../ui/words";
import { REDIRECTS } from "./LinkFields";

export function valueInWords(field: string, value: unknown): string {
  if (field === "expiresAt" && String(value).startsWith("9999")) return "never";
  if (Array.isArray(value) && field === "rules")
    return value.map((rule) => `${conditionsInWords(rule.when)}: ${rule.url}`).join("; ") || "none";
  if (Array.isArray(value) && field === "split")
    return value.map(({ url, weight }) => `${url} (${weight})`).join(", ") || "none";
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (value === null || value === undefined || value === "") return "none";
  if (field === "card") return Object.values(value).filter(Boolean).join(" · ");
  if (field === "redirectStatus") return REDIRECTS[String(value)] ?? String(value);
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "number") return count(value);
  return field.endsWith("At") ? moment(String(value)) : String(value);
}

/** The changes that read better as an event than as two values. */
function eventOf({ field, from, to }: Schemas["FieldChange"]): string | undefined {
  if (field === "password") return `Password ${to ? (from ? "changed" : "set") : "removed"}`;
  if (field === "private") return to ? "Made private" : "Made public";
  if (field === "disabled") return to ? "Turned off" : "Turned on";
  if (field === "blocked") return to ? "Blocked" : "Unblocked";
  if (field === "deleted") return to ? "Deleted" : "Restored";
}

function Change({ change }: { change: Schemas["FieldChange"] }) {
  const { field, from, to } = change;
  const event = eventOf(change);
  return (
    <p>
      <b>{event ?? fieldName(field)}</b>{" "}
      {!event && (
        <>
          <span class="soft">{valueInWords(field, from)}</span> → {valueInWords(field, to)}
        </>
      )}
    </p>
  );
}

export function History({ link }: { link: Link }) {
  const { params } = paramsOf(link);
  const history = usePages(["history", link.id], (cursor) =>
    unwrap(
      api.GET("/api/links/{code}/history", {
        params: { ...params, query: { ...params.query, cursor, limit: 20 } },
      }),
    ),
  );
  return (
    <Card title="History">
      <Await of={history}>
        {(edits) =>
          edits.length === 0 ? (
            <p class="soft">It has not been edited.</p>
          ) : (
            <Table
              rows={edits}
              columns={{
                When: (edit) => moment(edit.at),
                Who: (edit) => edit.by,
                Change: (edit) =>
                  edit.changes
                    .filter(({ field }) => field !== "neverExpires")
                    .map((change) => <Change key={change.field} change={change} />),
              }}
            />
          )
        }
      </Await>
      <Pager of={history} />
    </Card>
  );
}
