import { api, unwrap } from "../api/client";
import type { operations } from "../api/schema";
import { zoneIn } from "../stats/range";
import { useSeat } from "../teams/seat";
import { ChoiceFilter, TextFilter } from "../ui/Filters";
import { Page } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await, Empty } from "../ui/States";
import { pageAt, useView } from "../ui/view";
import { Paused } from "../webhooks/Paused";
import { Broken } from "./Broken";
import { Expiring } from "./Expiring";
import { inThirtyDays, NoMatch, STATUS_NAMES } from "./LinkParts";
import { LinkRow } from "./LinkRow";
import { Selection } from "./Selection";
import { Shorten } from "./Shorten";
import { TagFilter } from "./Tags";
import { Undo } from "./Undo";

const STATES = { ...STATUS_NAMES, expiring: "Expiring in 30 days", broken: "Broken" };

const ORDERS = {
  "": "Newest first",
  "created-asc": "Oldest first",
  "clicks-desc": "Most clicks",
  "clicks-asc": "Fewest clicks",
  "title-asc": "Title, A to Z",
  "title-desc": "Title, Z to A",
  "code-asc": "Code, A to Z",
  "code-desc": "Code, Z to A",
};

type Query = NonNullable<operations["listLinks"]["parameters"]["query"]>;

export function Links() {
  const view = useView();
  const { mayWrite } = useSeat();
  const status = view.choice("status", STATES);
  const [sort, order] = (view.choice("sort", ORDERS) || undefined)?.split("-") ?? [];
  const filter = {
    q: view.text("q"),
    tag: view.all("tag"),
    ...(status === "expiring"
      ? { status: "active" as const, expiresBefore: inThirtyDays() }
      : status === "broken"
        ? { broken: true }
        : { status }),
  };
  const query = {
    ...filter,
    ...({ sort, order } as Pick<Query, "sort" | "order">),
    limit: 25,
    recentDays: 14,
    tz: zoneIn(view),
  };
  const mayTick = mayWrite && status !== "deleted";
  const links = usePages(["links", query], (cursor) =>
    unwrap(api.GET("/api/links", { params: { query: { ...query, cursor } } })),
  );
  const isFiltered =
    Object.values(filter).some((value) => value === true || (value && value.length > 0)) || links.number > 1;
  return (
    <Page
      title="Links"
      actions={
        <a class="button" href={pageAt("tags")}>
          Manage tags
        </a>
      }
    >
      {mayWrite && <Shorten />}

      <Expiring mayWrite={mayWrite} />
      <Broken />
      {mayWrite && <Paused />}
      <section class="card stack" aria-label="Your links">
        <div class="row filters">
          <TextFilter name="q" label="Search" placeholder="Search links, titles and tags" />
          <ChoiceFilter name="status" label="Status" choices={{ "": "Any status", ...STATES }} />
          <ChoiceFilter name="sort" label="Order" choices={ORDERS} />
          <TagFilter />
        </div>
        <Await of={links}>
          {(items) =>
            items.length > 0 ? (
              <>
                {mayTick && <Selection shown={items} />}
                <ul class="links">
                  {items.map((link) => (
                    <LinkRow key={link.id} link={link} mayWrite={mayWrite} />
                  ))}
                </ul>
              </>
            ) : isFiltered ? (
              <NoMatch goesOn={!!links.next} />
            ) : (
              <Empty title="No links yet">
                {mayWrite ? (
                  <>
                    Paste a URL above, or <a href={pageAt("import")}>bring your links</a> from another
                    shortener.
                  </>
                ) : (
                  "The team's editors can make some."
                )}
              </Empty>
            )
          }
        </Await>
        <Pager of={links} />
      </section>
      <Undo />
    </Page>
  );
}
