import { useState } from "preact/hooks";
import { api, type Link, paramsOf, unwrap } from "../api/client";
import { Badges, nameOf } from "../links/LinkParts";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Form";
import { count, day } from "../ui/format";
import { useAction, usePages } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await, Empty, Outcome, Pager } from "../ui/States";
import { Table } from "../ui/Table";

function AllLinks() {
  const [filter, setFilter] = useState<{ q?: string; code?: string }>({});
  const links = usePages(
    (cursor) => unwrap(api.GET("/api/admin/links", { params: { query: { ...filter, cursor, limit: 25 } } })),
    filter,
  );
  const action = useAction();

  async function toggle(link: Link) {
    const route = "/api/admin/links/{code}/block";
    await (link.status === "blocked"
      ? unwrap(api.DELETE(route, paramsOf(link)))
      : unwrap(api.PUT(route, paramsOf(link))));
    links.reload();
  }

  return (
    <Card title="Everyone's links">
      <div class="grid">
        <Field
          label="Words"
          name="q"
          type="search"
          onChange={(q) => setFilter({ ...filter, q: q || undefined })}
        />
        <Field
          label="Exact code"
          name="code"
          type="search"
          onChange={(code) => setFilter({ ...filter, code: code || undefined })}
        />
      </div>
      <Outcome {...action} />
      <Await of={links}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="No link matches" />
          ) : (
            <Table
              rows={rows}
              keyOf={(link) => link.id}
              columns={{
                Link: (link) => (
                  <>
                    {nameOf(link)} <Badges link={link} />
                  </>
                ),
                Destination: (link) => link.url,
                Owner: (link) => link.owner,
                Clicks: (link) => count(link.clicks),
              }}
              actions={(link) => (
                <button type="button" onClick={() => action.run(() => toggle(link))}>
                  {link.status === "blocked" ? "Unblock" : "Block"}
                </button>
              )}
            />
          )
        }
      </Await>
      <Pager of={links} />
    </Card>
  );
}

function BlockedHosts() {
  const hosts = usePages((cursor) =>
    unwrap(api.GET("/api/admin/blocked-hosts", { params: { query: { cursor } } })),
  );
  const route = "/api/admin/blocked-hosts/{host}";
  const block = (
    <DialogButton
      opener="Block a host"
      title="Block a destination host"
      submit="Block"
      onSubmit={(values) =>
        unwrap(api.PUT(route, { params: { path: { host: values.text("host") } } })).then(hosts.reload)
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
              columns={{ Host: (row) => row.host, Since: (row) => day(row.blockedAt) }}
              actions={({ host }) => (
                <DialogButton
                  opener="Unblock"
                  title={`Unblock ${host}?`}
                  submit="Unblock"
                  onSubmit={() =>
                    unwrap(api.DELETE(route, { params: { path: { host } } })).then(hosts.reload)
                  }
                >
                  <p>New links may lead there again.</p>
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

export function Moderation() {
  return (
    <>
      <AllLinks />
      <BlockedHosts />
    </>
  );
}
