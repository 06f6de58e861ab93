import type { Schemas } from "../api/client";
import { api, unwrap } from "../api/client";
import { useSeat } from "../teams/seat";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { count, counted } from "../ui/format";
import { Page } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import { pageAt } from "../ui/view";

import { QrDownload } from "./QrDownload";

const ROUTE = "/api/tags/{name}";

function TagActions({ name, links }: Schemas["Tag"]) {
  const params = { path: { name } };
  return (
    <>
      <DialogButton
        opener="Rename"
        title={`Rename ${name}`}
        submit="Rename"
        onSubmit={(values) => unwrap(api.PATCH(ROUTE, { params, body: { name: values.text("name") } }))}
      >
        <Field
          label="Name"
          name="name"
          initial={name}
          hint="The name of another tag merges the two."
          required
        />
      </DialogButton>
      <DialogButton
        opener="Delete"
        title={`Delete ${name}?`}
        submit="Delete"
        danger
        onSubmit={() => unwrap(api.DELETE(ROUTE, { params }))}
      >
        <p>It is taken off {counted(links, "link")}. No link is deleted.</p>
      </DialogButton>
    </>
  );
}

export function TagsPage() {
  const { mayWrite } = useSeat();
  const tags = usePages(["tag-list"], (cursor) =>
    unwrap(api.GET("/api/tags", { params: { query: { cursor, limit: 50 } } })),
  );
  return (
    <Page title="Tags">
      <section class="card stack" aria-label="Your tags">
        <Await of={tags}>
          {(rows) =>
            rows.length === 0 ? (
              <Empty title="No tags yet">Give a link some under Options.</Empty>
            ) : (
              <Table
                rows={rows}
                keyOf={(tag) => tag.name}
                actions={(tag) => (
                  <>
                    <QrDownload of={tag.name} which={async () => ({ tag: tag.name })} />
                    {mayWrite && <TagActions {...tag} />}
                  </>
                )}
                columns={{
                  Tag: (tag) => <a href={pageAt("", { tag: tag.name })}>{tag.name}</a>,
                  Links: (tag) => count(tag.links),
                  Clicks: (tag) => (
                    <a href={pageAt("overview", { tag: tag.name })} aria-label={`Statistics of ${tag.name}`}>
                      Statistics
                    </a>
                  ),
                }}
              />
            )
          }
        </Await>
        <Pager of={tags} />
      </section>
    </Page>
  );
}
