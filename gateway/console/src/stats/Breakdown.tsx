import type { ComponentChildren } from "preact";
import type { Schemas } from "../api/client";
import { count } from "../ui/format";
import { Card } from "../ui/Page";

const SHOWN = 6;
const REGIONS = new Intl.DisplayNames(undefined, { type: "region" });

export const countryName = (code: string) => (/^[A-Z]{2}$/.test(code) && REGIONS.of(code)) || code;

export function Breakdown({
  title,
  shares,
  absent,
  credit,
  download,
}: {
  download: ComponentChildren;
  title: string;
  shares: Schemas["Shares"];
  absent?: string;
  credit?: { text: string; url: string } | null;
}) {
  const total = shares.reduce((sum, share) => sum + share.clicks, 0);
  const list = (some: Schemas["Shares"]) => (
    <ul class="shares">
      {some.map(({ name, clicks }) => (
        <li key={name}>
          <i style={{ width: `${(100 * clicks) / total}%` }} />
          <span class="clip">{name}</span>
          <b>{count(clicks)}</b>
        </li>
      ))}
    </ul>
  );
  return (
    <Card title={title} actions={!absent && download}>
      {absent ? <p class="soft">{absent}</p> : list(shares.slice(0, SHOWN))}
      {shares.length > SHOWN && (
        <details>
          <summary>{shares.length - SHOWN} more</summary>
          {list(shares.slice(SHOWN))}
        </details>
      )}
      {credit && (
        <a class="soft" href={credit.url} rel="noreferrer">
          {credit.text}
        </a>
      )}
    </Card>
  );
}
