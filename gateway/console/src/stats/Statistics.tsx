import { isAdmin } from "../account/session";
import type { Schemas } from "../api/client";
import { useLoad } from "../api/queries";
import { nameOf, pageOf } from "../links/LinkParts";
import { count, counted } from "../ui/format";
import { Card } from "../ui/Page";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import { useView } from "../ui/view";
import { Breakdown, countryName } from "./Breakdown";
import { Chart } from "./Chart";
import { CountryMap } from "./CountryMap";
import { RangePicker } from "./RangePicker";
import { periodBefore, type Range, rangeIn } from "./range";

interface Props {
  /** Tells one link's or account's figures from another's. */
  subject: string;
  note?: string;
  /** For someone with no account: no link leads into the console. */
  isShared?: boolean;
  /** The links are all of a campaign, and not only the leaders. */
  compares?: boolean;
  load(range: Range): Promise<Schemas["Statistics"]>;
  /** The address of the same statistics, with more parameters. */
  csvAt(query: Record<string, string>): string;
}

function Trend({ clicks, before }: { clicks: number; before: number }) {
  if (before === 0) return clicks > 0 ? <span class="badge">None in the period before</span> : null;
  const change = (clicks / before - 1).toLocaleString(undefined, {
    style: "percent",
    signDisplay: "exceptZero",
  });
  return (
    <span class={clicks > before ? "badge good" : "badge"}>
      {change} from {count(before)} in the period before
    </span>
  );
}

/** A person counts at their first click of a UTC day, which can lie before a range that starts within one. */
function visitorsInWords(visitors: number, from: string): string {
  const isExact = Date.parse(from) % 86_400_000 === 0;
  return `${isExact ? "" : "At least "}${counted(Math.max(1, visitors), "visitor")}, each counted once a day.`;
}

export function Statistics({ subject, note, isShared, compares, load, csvAt }: Props) {
  const range = rangeIn(useView());
  const csv = (table: string, what = table) => (
    <a download href={csvAt({ ...range, format: "csv", excel: "true", table })} aria-label={`CSV of ${what}`}>
      CSV
    </a>
  );
  const breakdown = (title: string, shares: Schemas["Shares"]) => (
    <Breakdown key={title} title={title} shares={shares} download={csv(title.toLowerCase())} />
  );
  const loaded = useLoad(
    ["statistics", subject, range],
    async () => {
      const now = await load(range);
      return { ...now, range, before: (await load(periodBefore(now, range))).clicks };
    },
    isShared || compares ? { every: 60_000 } : {},
  );
  const stats = loaded.data;
  const hasCountries =
    stats?.countriesSetUp || stats?.countries.some(({ name }) => name !== countryName(name));
  return (
    <>
      <Card title="Clicks" actions={<RangePicker />}>
        <Await of={loaded}>
          {({ from, clicks, botClicks, visitors, visitorsComplete, before, series, range }) => (
            <>
              <div class="row spread">
                <p class="total">
                  <b>{count(clicks)}</b>{" "}
                  <span class="soft">by people, and {counted(botClicks, "visit")} by bots</span>
                </p>
                <div class="row">
                  <Trend clicks={clicks} before={before} />
                  {csv("series", "the chart")}
                </div>
              </div>
              {clicks > 0 && (
                <p class="soft">
                  {typeof visitors === "number"
                    ? visitorsInWords(visitors, from)
                    : "These clicks are imported, old or untracked, and have no visitors."}
                  {typeof visitors === "number" &&
                    !visitorsComplete &&
                    " Imported, old and untracked clicks have no visitors."}
                </p>
              )}
              {clicks > 0 ? (
                <Chart series={series} range={range} />
              ) : (
                <Empty title="No clicks in this range">They show here a few seconds after a visit.</Empty>
              )}
              {note && <small>{note}</small>}
            </>
          )}
        </Await>
      </Card>
      {stats?.topLinks && stats.topLinks.length > 0 && (
        <Card title={compares ? "Links side by side" : "Top links"} actions={csv("topLinks", "these")}>
          <Table
            rows={stats.topLinks}
            columns={{
              Link: (link) => (isShared ? nameOf(link) : <a href={pageOf(link)}>{nameOf(link)}</a>),
              Title: (link) => link.title,
              Clicks: (link) => count(link.clicks),
              ...(compares && {
                Share: (link: Schemas["TopLink"]) => (
                  <meter
                    aria-label={`Share of ${link.code}`}
                    max={Math.max(1, stats.clicks)}
                    value={link.clicks}
                  />
                ),
              }),
            }}
          />
        </Card>
      )}
      {stats && stats.clicks > 0 && (
        <div class="tiles">
          {stats.destinations?.some(({ name }) => name !== "default" && name !== "hidden") &&
            breakdown("Destinations", stats.destinations)}
          {breakdown("Referrers", stats.referrers)}
          {Object.entries({ Sources: stats.sources, Mediums: stats.mediums, Campaigns: stats.campaigns }).map(
            ([title, shares]) =>
              shares?.some(({ name }) => name !== "none" && name !== "hidden") && breakdown(title, shares),
          )}
          {breakdown("Browsers", stats.browsers)}
          {breakdown("Systems", stats.systems)}
          {breakdown("Devices", stats.devices)}
          {(hasCountries || (isAdmin() && !isShared)) && (
            <Breakdown
              title="Countries"
              download={csv("countries")}
              credit={stats.countriesCredit}
              shares={stats.countries.map((share) => ({ ...share, name: countryName(share.name) }))}
              absent={hasCountries ? undefined : "Countries are not set up on this installation."}
            />
          )}
        </div>
      )}
      {stats?.countries.some(({ name }) => name !== countryName(name)) && (
        <CountryMap shares={stats.countries} />
      )}
    </>
  );
}
