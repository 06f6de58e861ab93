import { addressOf, api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { ChoiceFilter } from "../ui/Filters";
import { Page } from "../ui/Page";
import { useView } from "../ui/view";
import { Sharing } from "./Sharing";
import { Statistics } from "./Statistics";

export function Overview() {
  const view = useView();
  const only = { tag: view.text("tag"), domain: view.text("domain") };
  const isNarrowed = !!(only.tag || only.domain);
  const tags = useLoad(
    ["tag-names"],
    () => unwrap(api.GET("/api/tags", { params: { query: { limit: 1000 } } })),
    { every: 60_000 },
  ).data?.items;
  const domains = useLoad(["domain-names"], () => unwrap(api.GET("/api/domains")), { every: 60_000 }).data
    ?.items;
  const choices = (names: (string | undefined)[]) =>
    Object.fromEntries(names.flatMap((name) => (name ? [[name, name]] : [])));
  const download = isNarrowed && (
    <a
      class="button"
      download
      href={addressOf("/api/export", { format: "csv", excel: "true", ...choicesIn(only) })}
    >
      Export these links
    </a>
  );
  return (
    <Page title="Overview" actions={download}>
      <div class="row filters">
        <ChoiceFilter
          name="tag"
          label="Tag"
          choices={{ "": "Every tag", ...choices([...(tags ?? []).map(({ name }) => name), only.tag]) }}
        />
        <ChoiceFilter
          name="domain"
          label="Domain"
          choices={{
            "": "Every domain",
            ...choices([...(domains ?? []).map(({ host }) => host), only.domain]),
          }}
        />
      </div>
      <Statistics
        subject={JSON.stringify(only)}
        compares={isNarrowed}
        note={
          isNarrowed
            ? "These are the links as they are tagged now, without deleted ones and imported totals."
            : "These figures keep the clicks of links that were deleted since, and leave out imported totals, which have no dates. So they can differ from the sum of your links."
        }
        load={(range) => unwrap(api.GET("/api/stats", { params: { query: { ...range, ...only } } }))}
        csvAt={(query) => addressOf("/api/stats", { ...choicesIn(only), ...query })}
      />
      <Sharing key={JSON.stringify(only)} subject={only.tag ? only : undefined} />
    </Page>
  );
}

const choicesIn = (only: Record<string, string | undefined>) =>
  Object.fromEntries(Object.entries(only).filter((entry): entry is [string, string] => !!entry[1]));
