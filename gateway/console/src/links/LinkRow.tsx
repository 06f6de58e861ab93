import type { Link } from "../api/client";
import { Copy } from "../ui/Copy";
import { count, counted, day, withoutScheme } from "../ui/format";
import { Badges, Destination, nameOf, Outward, pageOf } from "./LinkParts";
import { ticks } from "./Selection";
import { useTagFilter } from "./Tags";
import { Restore } from "./Undo";

function Sparkline({ days }: { days: number[] }) {
  const top = Math.max(1, ...days);
  const total = days.reduce((sum, clicks) => sum + clicks, 0);
  const words = `${counted(total, "click")} in the last ${days.length} days`;
  return (
    <span class="spark" role="img" aria-label={words} title={words}>
      {[...days.entries()].map(([age, clicks]) => (
        <i key={age} class={clicks > 0 ? "" : "none"} style={{ height: `${(100 * clicks) / top}%` }} />
      ))}
    </span>
  );
}

export function LinkRow({ link, mayWrite }: { link: Link; mayWrite: boolean }) {
  const isDeleted = link.status === "deleted";
  const tags = useTagFilter();
  return (
    <li>
      {mayWrite && !isDeleted ? <ticks.Tick link={link} /> : <span />}
      <div class="about">
        <span class="line">
          <a class="clip name" href={isDeleted ? undefined : pageOf(link)}>
            {nameOf(link)}
          </a>
          <Outward class="follow" href={link.shortUrl}>
            <span aria-hidden="true">↗</span>
            <span class="hidden">Follow it</span>
          </Outward>
        </span>
        <span class="clip">
          {link.title && <b>{link.title} </b>}
          <Destination link={link} class="soft">
            {withoutScheme(link.url)}
          </Destination>
        </span>
        <div class="row">
          <small>{day(link.createdAt)}</small>
          <Badges link={link} />
          {link.tags.map((tag) => (
            <button key={tag} type="button" class="badge" onClick={() => tags.add(tag)}>
              <span class="hidden">Filter by </span>
              {tag}
            </button>
          ))}
        </div>
      </div>
      <span class="clicks">
        {link.recentClicks && <Sparkline days={link.recentClicks} />}
        <span>
          <b>{count(link.clicks)}</b> <small>{link.clicks === 1 ? "click" : "clicks"}</small>
        </span>
      </span>
      {isDeleted ? mayWrite && <Restore link={link} /> : <Copy text={link.shortUrl} what={nameOf(link)} />}
    </li>
  );
}
