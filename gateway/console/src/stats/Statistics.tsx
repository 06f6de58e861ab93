import { useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { nameOf, pageOf } from "../links/LinkParts";
import { Field } from "../ui/Form";
import { count, counted, timeZone } from "../ui/format";
import { useLoad } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import { Breakdown, countryName } from "./Breakdown";
import { Chart } from "./Chart";
import { customRange, dateBefore, PRESETS, type Preset, presetRange, type Range } from "./range";

export function Statistics({ load }: { load(range: Range): Promise<Schemas["Statistics"]> }) {
  const [preset, setPreset] = useState<Preset | "custom">("month");
  const [dates, setDates] = useState({ from: dateBefore(29), to: dateBefore(0) });
  const range = preset === "custom" ? customRange(dates.from, dates.to) : presetRange(preset);
  const loaded = useLoad(async () => ({ ...(await load(range)), interval: range.interval }), range);
  const stats = loaded.data;

  const picker = (
    <select
      aria-label="Range"
      value={preset}
      onChange={(event) => setPreset(event.currentTarget.value as Preset)}
    >
      {Object.entries({ ...PRESETS, custom: "Choose dates" }).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );

  return (
    <>
      <Card title="Clicks" actions={picker}>
        {preset === "custom" && (
          <div class="grid">
            <Field
              label="From"
              name="from"
              type="date"
              initial={dates.from}
              onChange={(from) => from && setDates({ ...dates, from })}
            />
            <Field
              label="To"
              name="to"
              type="date"
              initial={dates.to}
              onChange={(to) => to && setDates({ ...dates, to })}
            />
          </div>
        )}
        <Await of={loaded}>
          {({ clicks, botClicks, series, interval }) => (
            <>
              <p class="total">
                <b>{count(clicks)}</b>{" "}
                <span class="soft">
                  by people, and {counted(botClicks, "visit")} by bots · {timeZone}
                </span>
              </p>
              {clicks > 0 ? (
                <Chart series={series} interval={interval} />
              ) : (
                <Empty title="No clicks in this range">They show here a few seconds after a visit.</Empty>
              )}
            </>
          )}
        </Await>
      </Card>
      {stats?.topLinks && stats.topLinks.length > 0 && (
        <Card title="Top links">
          <Table
            rows={stats.topLinks}
            columns={{
              Link: (link) => <a href={pageOf(link)}>{nameOf(link)}</a>,
              Title: (link) => link.title,
              Clicks: (link) => count(link.clicks),
            }}
          />
        </Card>
      )}
      {stats && stats.clicks > 0 && (
        <div class="tiles">
          <Breakdown title="Referrers" shares={stats.referrers} />
          <Breakdown title="Browsers" shares={stats.browsers} />
          <Breakdown title="Systems" shares={stats.systems} />
          <Breakdown title="Devices" shares={stats.devices} />
          <Breakdown
            title="Countries"
            shares={stats.countries.map((share) => ({ ...share, name: countryName(share.name) }))}
            absent={stats.countriesSetUp ? undefined : "Countries are not set up on this installation."}
          />
        </div>
      )}
    </>
  );
}
