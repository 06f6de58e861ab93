import { api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { ChoiceFilter } from "../ui/Filters";
import { count } from "../ui/format";
import { Card } from "../ui/Page";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import { pageAt, useView } from "../ui/view";

/** The default domain is the first of the hosts. */
export function MissedCodes({ hosts }: { hosts: string[] }) {
  const choices = Object.fromEntries(hosts.map((host) => [host, host]));
  const host = useView().choice("missedOn", choices) ?? hosts[0] ?? "";
  const missed = useLoad(
    ["missed", host],
    () => unwrap(api.GET("/api/admin/domains/{host}/missed", { params: { path: { host } } })),
    { every: 15_000 },
  );
  return (
    <Card
      title="Codes that lead nowhere"
      actions={
        hosts.length > 1 && (
          <ChoiceFilter name="missedOn" label="Asked for on" choices={choices} usual={hosts[0]} />
        )
      }
    >
      <p class="soft">
        What people have asked for most in the last 30 days. A misprint on a poster shows here.
      </p>
      <Await of={missed}>
        {({ items }) =>
          items.length === 0 ? (
            <p>None.</p>
          ) : (
            <Table
              rows={items}
              keyOf={({ code }) => code}
              columns={{ Code: ({ code }) => code, Visits: ({ visits }) => count(visits) }}
              actions={({ code }) => (
                <a class="button" href={pageAt("", { alias: code, domain: host })}>
                  Create it
                </a>
              )}
            />
          )
        }
      </Await>
    </Card>
  );
}
