import { api, paramsOf, unwrap } from "../api/client";
import { useAction } from "../api/queries";
import { gone, type LinkRef } from "../links/editing";
import { Badges, BlockedBy, NoMatch, nameOf, STATUS_NAMES } from "../links/LinkParts";
import { tickedLinks } from "../links/Ticks";
import { Reports } from "../reports/Reports";
import { DialogButton } from "../ui/Dialog";
import { ChoiceFilter, TextFilter } from "../ui/Filters";
import { count } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await, Outcome } from "../ui/States";
import { Table } from "../ui/Table";
import { useView } from "../ui/view";
import { BlockedHosts } from "./BlockedHosts";

const ticks = tickedLinks("all");

/** Its code may have passed to another link since it was listed. */
async function checkedParamsOf(link: LinkRef) {
  const query = { code: link.code, domain: link.domain };
  const { items } = await unwrap(api.GET("/api/admin/links", { params: { query } }));
  if (!items.some(({ id }) => id === link.id)) throw gone();
  return paramsOf(link);
}

const block = async (link: LinkRef) =>
  unwrap(api.PUT("/api/admin/links/{code}/block", await checkedParamsOf(link)));
const unblock = async (link: LinkRef) =>
  unwrap(api.DELETE("/api/admin/links/{code}/block", await checkedParamsOf(link)));

function bulkActions(some: string) {
  return (
    <>
      <DialogButton
        opener="Block these"
        title={`Block ${some}?`}
        submit="Block"
        danger
        onSubmit={() => ticks.changeEach(block)}
      >
        <p>Visitors are told that they are blocked, and their owners cannot undo it.</p>
      </DialogButton>
      <DialogButton
        opener="Unblock these"
        title={`Unblock ${some}?`}
        submit="Unblock"
        onSubmit={() => ticks.changeEach(unblock)}
      >
        <p>They lead to their destinations again, except those that lead to a blocked host.</p>
      </DialogButton>
    </>
  );
}

function AllLinks() {
  const view = useView();
  const filter = {
    q: view.text("q"),
    code: view.text("code"),
    owner: view.text("owner"),
    host: view.text("host"),
    status: view.choice("status", STATUS_NAMES),
  };
  const links = usePages(["all-links", filter], (cursor) =>
    unwrap(api.GET("/api/admin/links", { params: { query: { ...filter, cursor, limit: 25 } } })),
  );
  const action = useAction();
  return (
    <Card title="Everyone's links">
      <div class="row filters even">
        <TextFilter name="q" label="Words" />
        <TextFilter name="code" label="Exact code" />
        <TextFilter name="owner" label="Owner" placeholder="Owner's username" />
        <TextFilter name="host" label="Destination host" />
        <ChoiceFilter name="status" label="Status" choices={{ "": "Any status", ...STATUS_NAMES }} />
      </div>
      <Outcome {...action} />
      <Await of={links}>
        {(rows) =>
          rows.length === 0 ? (
            <NoMatch goesOn={!!links.next} />
          ) : (
            <>
              <ticks.Bar shown={rows}>{bulkActions}</ticks.Bar>
              <Table
                rows={rows}
                keyOf={(link) => link.id}
                columns={{
                  Link: (link) => (
                    <div class="check">
                      <ticks.Tick link={link} />
                      <span>
                        {nameOf(link)} <Badges link={link} /> <BlockedBy link={link} />
                      </span>
                    </div>
                  ),
                  Destination: (link) => <span class="clamp">{link.url}</span>,
                  Owner: (link) => (link.teamName ? `The team ${link.teamName}` : link.owner),
                  Clicks: (link) => count(link.clicks),
                }}
                actions={(link) => (
                  <button
                    type="button"
                    onClick={() => action.run(() => (link.blockedBy?.admin ? unblock(link) : block(link)))}
                  >
                    {link.blockedBy?.admin ? "Unblock" : "Block"}
                  </button>
                )}
              />
            </>
          )
        }
      </Await>
      <Pager of={links} />
    </Card>
  );
}

export function Moderation() {
  return (
    <>
      <Reports block={block} />
      <AllLinks />
      <BlockedHosts />
    </>
  );
}
