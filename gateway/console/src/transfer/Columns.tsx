import type { Schemas } from "../api/client";
import { count, day } from "../ui/format";
import { Table } from "../ui/Table";
import { fieldName, plainly } from "../ui/words";
import { previewWith } from "./upload";

type Sampled = Schemas["ImportedLink"];

const FIELDS = [
  "url",
  "code",
  "shortUrl",
  "domain",
  "title",
  "tags",
  "createdAt",
  "expiresAt",
  "startsAt",
  "clicks",
  "maxClicks",
  "private",
  "password",
  "disabled",
  "viewers",
  "owner",
  "fallbackUrl",
];

const inWords = (value = "") => ({ true: "Yes", false: "No" })[value] ?? plainly(value);

/** What became of each column. While the file is at hand, that can be changed. */
export function Columns({ report, chosen }: { report: Schemas["Import"]; chosen?: Record<string, unknown> }) {
  const { columns = [], sample = [] } = report;
  const more = [...new Set(sample.flatMap((link) => Object.keys(link.more ?? {})))];
  const meaning = ({ name, field }: Schemas["ImportColumn"]) =>
    !chosen ? (
      field ? (
        fieldName(field)
      ) : (
        "Ignored"
      )
    ) : (
      <select
        aria-label={`Meaning of ${name}`}
        value={String(chosen[`column.${name}`] ?? field ?? "ignore")}
        onChange={(event) => previewWith({ [`column.${name}`]: event.currentTarget.value })}
      >
        <option value="ignore">Ignored</option>
        {[...new Set([...FIELDS, field ?? "url"])].map((choice) => (
          <option key={choice} value={choice}>
            {fieldName(choice)}
          </option>
        ))}
      </select>
    );
  return (
    <>
      {columns.length > 0 && (
        <>
          <h3>Columns</h3>
          <Table
            rows={columns}
            columns={{
              "In the file": (column) => column.name,
              "Such as": (column) => <span class="clamp soft">{column.samples?.join(" · ")}</span>,
              "Read as": meaning,
            }}
          />
        </>
      )}
      {sample.length > 0 && (
        <>
          <h3>The first links, as read</h3>
          <Table
            rows={sample}
            columns={{
              "Short link": (link) => (
                <span class="clamp">
                  {link.domain}/{link.code ?? <span class="soft">generated</span>}
                </span>
              ),
              Destination: (link) => <span class="clamp">{link.url}</span>,
              Title: (link) => link.title,
              Tags: (link) => link.tags.join(", "),
              Made: (link) => day(link.createdAt),
              Expires: (link) => (link.expiresAt.startsWith("9999") ? "Never" : day(link.expiresAt)),
              Clicks: (link) => count(link.clicks),
              ...Object.fromEntries(
                more.map((field) => [
                  fieldName(field),
                  (link: Sampled) => <span class="clamp">{inWords(link.more?.[field])}</span>,
                ]),
              ),
            }}
          />
        </>
      )}
    </>
  );
}
