import { useLocation } from "preact-iso/router";
import { addressOf, api, type Link, type LinkName, paramsOf, unwrap } from "../api/client";
import { queries, useAction, useLoad } from "../api/queries";
import { Destinations } from "../rules/Destinations";
import { RecentClicks } from "../stats/RecentClicks";
import type { Range } from "../stats/range";
import { Sharing } from "../stats/Sharing";
import { Statistics } from "../stats/Statistics";
import { useSeat } from "../teams/seat";
import { Copy } from "../ui/Copy";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { count, counted, day, moment } from "../ui/format";
import { Page } from "../ui/Page";
import { Await, Empty, Outcome } from "../ui/States";
import { pageAt } from "../ui/view";
import { currentOf, editLink, editorOf, linkKey, useLink } from "./editing";
import { ForPrint } from "./ForPrint";
import { History } from "./History";
import { changesIn, isPermanent, KEPT_BY_BROWSERS, LinkFields } from "./LinkFields";
import { Badges, BlockedBy, Destination, nameOf, Outward, QrCode } from "./LinkParts";
import { undoableDelete } from "./Undo";

function statisticsOf(name: LinkName, range: Range) {
  const { params } = paramsOf(name);
  return unwrap(
    api.GET("/api/links/{code}/stats", { params: { ...params, query: { ...params.query, ...range } } }),
  );
}

/** An import brings a link's total without its clicks' times, so no chart has those. */
function Uncharted({ link }: { link: Link }) {
  const uncharted = useLoad(
    ["uncharted", link.id],
    async () =>
      link.clicks - (await statisticsOf(link, { from: "2000-01-01", tz: "UTC", interval: "month" })).clicks,
    { every: 30_000 },
  ).data;
  if (!uncharted || uncharted < 0) return null;
  return <small>The charts leave out {count(uncharted)} of them, which were imported without dates.</small>;
}

function Actions({ link }: { link: Link }) {
  const { route } = useLocation();
  const save = editorOf(link);
  const action = useAction();
  const caution = isPermanent(link.redirectStatus) && <p class="soft">{KEPT_BY_BROWSERS}</p>;
  return (
    <>
      {action.error && <Outcome error={action.error} />}
      <button
        type="button"
        onClick={() => action.run(() => editLink(link, () => ({ disabled: !link.disabled })))}
      >
        {link.disabled ? "Turn on" : "Turn off"}
      </button>
      <DialogButton
        opener="Edit"
        title="Edit the link"
        submit="Save"
        onSubmit={(values) => save(changesIn(values, link))}
      >
        {caution}
        {link.split?.length ? (
          <p class="soft">Its split decides where visitors go. Change that under “Where visitors go”.</p>
        ) : (
          <Field
            label="Destination"
            name="url"
            initial={link.url}
            hint={link.rules?.length ? "For those whom no rule takes." : undefined}
            required
          />
        )}
        <LinkFields link={link}>
          <Field
            label="Alias"
            name="alias"
            initial={link.code}
            required
            warning={(alias) => alias !== link.code && `${link.code} goes on leading to this link.`}
          />
        </LinkFields>
      </DialogButton>
      <DialogButton
        opener="Delete"
        title="Delete this link?"
        submit="Delete"
        danger
        onSubmit={() => undoableDelete()(link).then(() => route(pageAt("")))}
      >
        <p>{nameOf(link)} stops working. You can restore it until it is purged.</p>
        {caution}
      </DialogButton>
    </>
  );
}

function EraseClicks({ link }: { link: Link }) {
  return (
    <DialogButton
      opener="Erase clicks"
      title="Erase this link's clicks?"
      submit="Erase"
      danger
      onSubmit={async () =>
        unwrap(
          api.DELETE("/api/links/{code}/clicks", { ...paramsOf(await currentOf(link)), parseAs: "text" }),
        )
      }
    >
      <p>Its total, its statistics and its click log go for good. This cannot be undone.</p>
      <p class="soft">
        The link goes on working. The overview keeps its sums, and visits that a limit has spent stay spent.
      </p>
    </DialogButton>
  );
}

function Summary({ link }: { link: Link }) {
  return (
    <section class="card summary" aria-label="The link">
      <div class="stack tight">
        <Outward class="short" href={link.shortUrl} />
        <Destination link={link} class="soft clamp" />
        <small>
          {counted(link.clicks, "click")} in all · Made {day(link.createdAt)} ·{" "}
          {link.status === "scheduled" && link.startsAt && `Starts ${moment(link.startsAt)} · `}
          {link.neverExpires
            ? "Never expires"
            : `${new Date(link.expiresAt) <= new Date() ? "Expired" : "Expires"} ${moment(link.expiresAt)}`}
        </small>
        {link.note && <p class="lines">{link.note}</p>}
        <BlockedBy link={link} advice />
        {link.clicks > 0 && <Uncharted link={link} />}
        {link.check?.ok === false && (
          <small>
            When it was checked at {moment(link.check.at)}, the destination{" "}
            {link.check.status ? `answered ${link.check.status}` : "did not answer"}.
          </small>
        )}
        {!!link.formerCodes?.length && <small>Also answers at {link.formerCodes.join(", ")}</small>}
        {link.fallbackUrl && (
          <small class="clamp">
            While it is not open, {link.private || link.hasPassword ? "those whom it admits" : "visitors"} go
            to {link.fallbackUrl}
          </small>
        )}
        {link.viewers.length > 0 && <small>Viewers: {link.viewers.join(", ")}</small>}
        <div class="row">
          <Copy text={link.shortUrl} what="the short link" primary />
          <Badges link={link} />
          {link.tags.map((tag) => (
            <a key={tag} class="badge" href={pageAt("", { tag })}>
              {tag}
            </a>
          ))}
        </div>
      </div>
      <QrCode link={link} />
    </section>
  );
}

export function LinkPage({ name }: { name: LinkName }) {
  const loaded = useLink(name);
  const { mayWrite } = useSeat();

  async function statistics(range: Range) {
    const read = await statisticsOf(name, range);
    // The total above must never be less than a range's share of it.
    if (read.clicks > (queries.getQueryData<Link>(linkKey(name))?.clicks ?? 0))
      await queries.refetchQueries({ queryKey: linkKey(name), exact: true });
    return read;
  }

  return (
    <Page
      title={loaded.data?.title || loaded.data?.code || name.code}
      actions={mayWrite && loaded.data && <Actions link={loaded.data} />}
    >
      <Await of={loaded}>
        {(link) =>
          link ? (
            <div class="stack loose">
              <Summary link={link} />
              <ForPrint link={link} />
              <Destinations link={link} mayWrite={mayWrite} />
              <Statistics
                subject={link.id}
                load={statistics}
                csvAt={(query) =>
                  addressOf("/api/links/{code}/stats", { code: link.code, domain: link.domain, ...query })
                }
              />
              <RecentClicks link={link} />
              <Sharing subject={{ code: link.code, domain: link.domain }} />
              <History link={link} />
              {mayWrite && (
                <div>
                  <EraseClicks link={link} />
                </div>
              )}
            </div>
          ) : (
            <Empty title="There is no such link">
              It <a href={pageAt("", { status: "deleted" })}>was deleted</a>, has moved to a team, or is
              someone else's. <a href={pageAt("")}>Go to your links</a>
            </Empty>
          )
        }
      </Await>
    </Page>
  );
}
