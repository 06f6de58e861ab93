import { lastAccount } from "../account/session";
import type { Schemas } from "../api/client";
import { api, nullOn, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { DialogButton } from "../ui/Dialog";
import { Check, Field } from "../ui/Field";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import type { Team } from "./seat";
import { ROLES_EXPLAINED, TEAM_ROLES } from "./seat";

const ROUTE = "/api/teams/{id}/members/{username}";
const member = (id: string, username: string) => ({ params: { path: { id, username } } });
const putMember = (id: string, username: string, values: Values, header = {}) =>
  unwrap(
    api.PUT(ROUTE, {
      params: { path: { id, username }, header },
      body: { role: values.text("role") as Schemas["TeamRole"] },
    }),
  );

export const removeMember = (id: string, username: string) => unwrap(api.DELETE(ROUTE, member(id, username)));

export function RoleField({ initial = "editor" }: { initial?: string }) {
  return <Field label="Role" name="role" choices={TEAM_ROLES} initial={initial} hint={ROLES_EXPLAINED} />;
}

async function keysMadeBy(team: string, username: string) {
  const { items } = await unwrap(api.GET("/api/keys", { params: { query: { team, limit: 1000 } } }));
  return items.filter((key) => key.madeBy === username);
}

/** What a member made for the team outlives their place in it, and they may have kept its secret. */
function Leftovers({ team, username }: { team: string; username: string }) {
  const keys = useLoad(["leftovers", team, username], () => keysMadeBy(team, username)).data;
  if (!keys?.length) return null;
  return (
    <Check
      label={`Also revoke what they made for the team: ${keys.map((key) => key.name).join(", ")}`}
      name="revoke"
      initial
    />
  );
}

/** What has no maker on record is paused by no removal. */
function OfUnknownMakers({ team }: { team: string }) {
  const params = { query: { team } };
  const names = useLoad(["unknown-makers", team], async () => {
    const isUnknown = (made: Schemas["Webhook" | "SharedPage"]) => !made.createdBy && !made.paused;
    const webhooks = (await unwrap(api.GET("/api/webhooks", { params }))).items.filter(isUnknown);
    const pages = (await unwrap(api.GET("/api/shares", { params }))).items.filter(isUnknown);
    return [
      ...webhooks.map(({ url }) => `the webhook to ${new URL(url).host}`),
      ...pages.map(({ tag, code }) => `the shared page of ${tag ?? code ?? "a link that is gone"}`),
    ];
  }).data;
  if (!names?.length) return null;
  return <p>It is not known who made these, so they go on. Look through them: {names.join(", ")}.</p>;
}

async function remove(team: string, username: string, values: Values) {
  // It is gone already when an earlier try got as far as the keys.
  await removeMember(team, username).catch(nullOn(404));
  for (const { id } of values.has("revoke") ? await keysMadeBy(team, username) : [])
    await unwrap(api.DELETE("/api/keys/{id}", { params: { path: { id }, query: { team } } }));
}

export function Members({ team, manages }: { team: Team; manages: boolean }) {
  const me = lastAccount.get();
  const members = usePages(
    ["members", team.id],
    (cursor) =>
      unwrap(api.GET("/api/teams/{id}/members", { params: { path: { id: team.id }, query: { cursor } } })),
    "members-",
  );
  const add = me?.role === "admin" && (
    <DialogButton
      opener="Add someone"
      title={`Add someone to ${team.name}`}
      submit="Add"
      onSubmit={(values) =>
        putMember(team.id, values.text("username").trim(), values, { "If-None-Match": "*" })
      }
    >
      <Field label="Username" name="username" required />
      <RoleField />
    </DialogButton>
  );
  const actions = ({ username, role, byGroup }: Schemas["Member"]) => (
    <>
      <DialogButton
        opener="Change role"
        title={`The role of ${username}`}
        submit="Save"
        onSubmit={(values) => putMember(team.id, username, values)}
      >
        <RoleField initial={role} />
      </DialogButton>
      {username !== me?.username && (
        <DialogButton
          opener="Remove"
          title={`Remove ${username}?`}
          submit="Remove"
          danger
          onSubmit={(values) => remove(team.id, username, values)}
        >
          <p>
            They lose the team's links within seconds. Their open invitations end, and the webhooks and shared
            pages that they made are paused. The links that they made stay.
          </p>
          {team.role === "owner" && <OfUnknownMakers team={team.id} />}
          {byGroup && <p>While they are in the group {team.group}, their next sign-in brings them back.</p>}
          {team.role === "owner" && <Leftovers team={team.id} username={username} />}
        </DialogButton>
      )}
    </>
  );
  return (
    <Card title="Members" actions={add}>
      <Await of={members}>
        {(rows) => (
          <Table
            rows={rows}
            keyOf={(row) => row.username}
            actions={manages ? actions : undefined}
            columns={{
              Username: (row) => row.username,
              Name: (row) => row.name,
              Role: (row) => (
                <>
                  {TEAM_ROLES[row.role]} {row.byGroup && <span class="badge">By group</span>}
                </>
              ),
            }}
          />
        )}
      </Await>
      <Pager of={members} />
    </Card>
  );
}
