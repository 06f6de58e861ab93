import { useEffect } from "preact/hooks";
import { addressOf, api, unwrap } from "../api/client";
import { useFeatures } from "../api/features";
import { useLoad } from "../api/queries";
import { ChoiceFilter, TextFilter } from "../ui/Filters";
import { count, withoutScheme } from "../ui/format";
import { Page } from "../ui/Page";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import { pageAt, useView } from "../ui/view";

/** Lets the browser offer the domain as a search engine, so that "go hr" works in its address bar. */
function useOpenSearch(domain?: string) {
  useEffect(() => {
    if (!domain) return;
    const href = addressOf("/api/directory/opensearch", { domain });
    const link = Object.assign(document.createElement("link"), {
      rel: "search",
      type: "application/opensearchdescription+xml",
      title: domain,
      href,
    });
    document.head.append(link);
    return () => link.remove();
  }, [domain]);
}

export function Directory() {
  const view = useView();
  const { staffDomains = [] } = useFeatures();
  const domain =
    [view.text("domain"), location.hostname].find((host) => host && staffDomains.includes(host)) ??
    staffDomains[0];
  const q = view.text("q");
  const missing = q ? undefined : view.text("missing");
  const query = { domain, q, near: missing };
  const links = useLoad(
    ["directory", query],
    () => unwrap(api.GET("/api/directory", { params: { query } })),
    { enabled: !!domain, every: 60_000 },
  );
  useOpenSearch(domain);
  const create = (
    <a class="button primary" href={pageAt("", { alias: missing, domain })}>
      {missing ? "Create it" : "Add a link"}
    </a>
  );
  if (!domain)
    return (
      <Page title="Directory">
        <Empty title="No domain is for staff" />
      </Page>
    );
  return (
    <Page title={missing ? `There is no ${domain}/${missing}` : "Directory"} actions={create}>
      <section class="card stack" aria-label="Staff links">
        <div class="row filters">
          <TextFilter name="q" label="Search" placeholder="Search everyone's links" />
          {staffDomains.length > 1 && (
            <ChoiceFilter
              name="domain"
              label="Domain"
              usual={domain}
              choices={Object.fromEntries(staffDomains.map((host) => [host, host]))}
            />
          )}
        </div>
        <Await of={links}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title={missing ? "No link is like it" : "No link matches"} />
            ) : (
              <Table
                rows={items}
                keyOf={(link) => link.code}
                columns={{
                  [missing ? "Did you mean" : "Link"]: (link) => (
                    <a href={link.shortUrl} target="_top">
                      {link.code}
                    </a>
                  ),
                  "Leads to": (link) => <span class="clamp">{link.title ?? withoutScheme(link.url)}</span>,
                  Owner: (link) => link.owner,
                  Clicks: (link) => count(link.clicks),
                }}
              />
            )
          }
        </Await>
      </section>
    </Page>
  );
}
