import { api, type Link, paramsOf, unwrap } from "../api/client";
import { moment } from "../ui/format";
import { useLoad } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";

const shown = (value: unknown) => (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";

export function History({ link }: { link: Link }) {
  const history = useLoad(() => unwrap(api.GET("/api/links/{code}/history", paramsOf(link))), link.version);
  return (
    <Card title="History">
      <Await of={history}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="soft">It has not been edited.</p>
          ) : (
            <Table
              rows={items}
              columns={{
                When: (edit) => moment(edit.at),
                Who: (edit) => edit.by,
                Change: (edit) =>
                  edit.changes.map(({ field, from, to }) => (
                    <p key={field}>
                      <b>{field}</b> <span class="soft">{shown(from)}</span> → {shown(to)}
                    </p>
                  )),
              }}
            />
          )
        }
      </Await>
    </Card>
  );
}
