import { useRef, useState } from "preact/hooks";
import { api, type Link, unwrap } from "../api/client";
import { Copy } from "../ui/Copy";
import { count, day, withoutScheme } from "../ui/format";
import { usePages } from "../ui/loading";
import { Page } from "../ui/Page";
import { Await, Empty, Pager } from "../ui/States";
import { Badges, nameOf, pageOf, STATUS_NAMES } from "./LinkParts";
import { Selection } from "./Selection";
import { Shorten } from "./Shorten";

const PAGE_SIZE = 25;
const TYPING_PAUSE = 200;

interface Filter {
  q: string;
  tag: string[];
  status?: Link["status"];
}

function filterInAddress(): Filter {
  const query = new URLSearchParams(location.search);
  return {
    q: query.get("q") ?? "",
    tag: query.getAll("tag"),
    status: (query.get("status") ?? undefined) as Filter["status"],
  };
}

export function Links() {
  const [filter, setFilter] = useState(filterInAddress);
  const [chosen, setChosen] = useState<string[]>([]);
  const typing = useRef(0);
  const links = usePages(
    (cursor) => unwrap(api.GET("/api/links", { params: { query: { ...filter, cursor, limit: PAGE_SIZE } } })),
    filter,
  );

  // The address holds the filter, so that the way back from a link's page finds it again.
  function narrow(change: Partial<Filter>) {
    setFilter((last) => {
      const next = { ...last, ...change };
      const query = new URLSearchParams(
        [["q", next.q], ["status", next.status ?? ""], ...next.tag.map((tag) => ["tag", tag])].filter(
          ([, value]) => value,
        ),
      );
      history.replaceState(null, "", `/app/${query.size > 0 ? `?${query}` : ""}`);
      return next;
    });
  }

  function search(q: string) {
    clearTimeout(typing.current);
    typing.current = window.setTimeout(
      () => location.pathname.length <= "/app/".length && narrow({ q }),
      TYPING_PAUSE,
    );
  }

  const row = (link: Link) => (
    <li key={link.id}>
      <input
        type="checkbox"
        aria-label={`Select ${nameOf(link)}`}
        checked={chosen.includes(link.id)}
        onChange={(event) =>
          setChosen(
            event.currentTarget.checked ? [...chosen, link.id] : chosen.filter((id) => id !== link.id),
          )
        }
      />
      <div class="about">
        <a class="clip" href={pageOf(link)}>
          {nameOf(link)}
        </a>
        <span class="clip">
          {link.title && <b>{link.title} </b>}
          <span class="soft">{withoutScheme(link.url)}</span>
        </span>
        <div class="row">
          <small>{day(link.createdAt)}</small>
          <Badges link={link} />
          {link.tags?.map((tag) => (
            <button
              key={tag}
              type="button"
              class="badge"
              onClick={() => narrow({ tag: [...new Set([...filter.tag, tag])] })}
            >
              <span class="hidden">Filter by </span>
              {tag}
            </button>
          ))}
        </div>
      </div>
      <span class="clicks">
        <b>{count(link.clicks)}</b> <small>{link.clicks === 1 ? "click" : "clicks"}</small>
      </span>
      <Copy text={link.shortUrl} what={nameOf(link)} />
    </li>
  );

  const isFiltered = filter.q || filter.status || filter.tag.length > 0 || links.number > 1;
  return (
    <Page title="Links">
      <Shorten onCreated={links.reload} />
      <section class="card stack" aria-label="Your links">
        <div class="row filters">
          <input
            type="search"
            aria-label="Search"
            placeholder="Search codes, titles and destinations"
            defaultValue={filter.q}
            onInput={(event) => search(event.currentTarget.value)}
          />
          <input
            type="text"
            aria-label="Tag"
            placeholder="Tag"
            onChange={({ currentTarget: input }) => {
              if (input.value.trim()) narrow({ tag: [...new Set([...filter.tag, input.value.trim()])] });
              input.value = "";
            }}
          />
          <select
            aria-label="Status"
            value={filter.status ?? ""}
            onChange={(event) =>
              narrow({ status: (event.currentTarget.value || undefined) as Filter["status"] })
            }
          >
            <option value="">Any status</option>
            {Object.entries(STATUS_NAMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          {filter.tag.map((tag) => (
            <button
              key={tag}
              type="button"
              class="badge good"
              aria-label={`Stop filtering by ${tag}`}
              onClick={() => narrow({ tag: filter.tag.filter((other) => other !== tag) })}
            >
              {tag} ×
            </button>
          ))}
        </div>
        <Await of={links}>
          {(items) =>
            items.length > 0 ? (
              <>
                <Selection shown={items} chosen={chosen} onChoose={setChosen} onChanged={links.reload} />
                <ul class="links">{items.map(row)}</ul>
              </>
            ) : isFiltered ? (
              <Empty title="No link matches">Try fewer words, or take a filter away.</Empty>
            ) : (
              <Empty title="No links yet">
                Paste a URL above, or <a href="/app/import">bring your links</a> from another shortener.
              </Empty>
            )
          }
        </Await>
        <Pager of={links} />
      </section>
    </Page>
  );
}
