import { useLocation } from "preact-iso";
import { lastAccount } from "../account/session";
import type { Schemas } from "../api/client";
import { api, unwrap } from "../api/client";
import { AuditLog } from "../audit/AuditLog";
import { ClickLog } from "../settings/ClickLog";
import { Keys } from "../settings/Keys";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Page } from "../ui/Page";
import type { Values } from "../ui/Values";
import { pageAt } from "../ui/view";
import { RecipientField, recipientIn } from "./handover";
import { Invitations } from "./Invitations";
import { Members, removeMember } from "./Members";
import type { Team } from "./seat";
import { teamAt } from "./seat";

export const editTeam = (id: string, body: Schemas["TeamEdit"]) =>
  unwrap(api.PATCH("/api/teams/{id}", { ...teamAt(id), body }));
export const deleteTeam = (id: string, values: Values) =>
  unwrap(api.DELETE("/api/teams/{id}", { ...teamAt(id), body: { handOverTo: recipientIn(values) } }));

export function TeamPage({ team }: { team: Team }) {
  const { route } = useLocation();
  const owns = team.role === "owner";
  const goHome = () => route(pageAt("team", { team: undefined }));

  async function remove(values: Values) {
    await deleteTeam(team.id, values);
    goHome();
  }

  const actions = (
    <>
      {owns && (
        <DialogButton
          opener="Rename"
          title="Rename the team"
          submit="Save"
          onSubmit={(values) => editTeam(team.id, { name: values.text("name") })}
        >
          <Field label="Name" name="name" initial={team.name} required />
        </DialogButton>
      )}
      <DialogButton
        opener="Leave"
        title={`Leave ${team.name}?`}
        submit="Leave"
        danger
        onSubmit={() => removeMember(team.id, lastAccount.get()?.username ?? "").then(goHome)}
      >
        <p>The links that you made stay with the team. To come back, you need an invitation.</p>
      </DialogButton>
      {owns && (
        <DialogButton opener="Delete" title={`Delete ${team.name}?`} submit="Delete" danger onSubmit={remove}>
          <p>Its keys, webhooks and click log go too. If it has links, they need a new owner.</p>
          <RecipientField otherwise="Nobody: it has none" />
        </DialogButton>
      )}
    </>
  );
  return (
    <Page title={team.name} actions={actions}>
      <Members team={team} manages={owns} />
      {owns && (
        <>
          <Invitations team={team} />
          <Keys />
          <ClickLog />
        </>
      )}
      <AuditLog />
    </Page>
  );
}
