import { api, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { day } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import { pageAt } from "../ui/view";

const ROUTE = "/api/admin/blocked-hosts/{host}";

export function BlockedHosts() {
  const hosts = usePages(
    ["blocked-hosts"],
    (cursor) => unwrap(api.GET("/api/admin/blocked-hosts", { params: { query: { cursor } } })),
    "hosts-",
  );
  const block = (
    <DialogButton
      opener="Block a host"
      title="Block a destination host"
      submit="Block"
      onSubmit={(values) =>
        unwrap(api.PUT(ROUTE, { params: { path: { host: values.text("host").trim() } } }))
      }
    >
      <Field
        label="Host"
        name="host"
        hint="Its subdomains are blocked too, and so are the links that lead there."
        required
      />
    </DialogButton>
  );
  return (
    <Card title="Blocked hosts" actions={block}>
      <Await of={hosts}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="soft">No host is blocked.</p>
          ) : (
            <Table
              rows={rows}
              keyOf={(row) => row.host}
              columns={{
                Host: ({ host }) => <a href={pageAt("admin/links", { host })}>{host}</a>,
                Since: (row) => day(row.blockedAt),
              }}
              actions={({ host }) => (
                <DialogButton
                  opener="Unblock"
                  title={`Unblock ${host}?`}
                  submit="Unblock"
                  onSubmit={() => unwrap(api.DELETE(ROUTE, { params: { path: { host } } }))}
                >
                  <p>
                    New links may lead there again. Its links open, except those that are blocked by hand or
                    by another host.
                  </p>
                </DialogButton>
              )}
            />
          )
        }
      </Await>
      <Pager of={hosts} />
    </Card>
  );
}
