import type { Schemas } from "../api/client";
import { api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { AnyRecipientField } from "../teams/handover";
import { Invitations } from "../teams/Invitations";
import { Members } from "../teams/Members";
import type { Team } from "../teams/seat";
import { TEAM_ROLES, teamAt } from "../teams/seat";
import { deleteTeam, editTeam } from "../teams/TeamPage";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import { pageAt, useView } from "../ui/view";

function edit(id: string, values: Values) {
  const group = values.text("group").trim() || null;
  const groupRole = values.text("groupRole") as Schemas["TeamRole"];
  const retied = values.changed("group") || values.changed("groupRole");
  return editTeam(id, {
    ...values.changedOf({ name: values.text("name") }),
    ...(retied && (group ? { group, groupRole } : { group })),
  });
}

const actionsFor = (team: Team) => (
  <>
    <a class="button" href={pageAt("admin/limits", { for: team.id })}>
      Limits
    </a>
    <DialogButton
      opener="Edit"
      title={`Edit ${team.name}`}
      submit="Save"
      onSubmit={(values) => edit(team.id, values)}
    >
      <Field label="Name" name="name" initial={team.name} required />
      <Field
        label="Group"
        name="group"
        initial={team.group}
        hint="People in this group at the sign-in provider get an account and join as they sign in, and leave with it."
      />
      <Field label="Their role" name="groupRole" choices={TEAM_ROLES} initial={team.groupRole ?? "editor"} />
    </DialogButton>
    <DialogButton
      opener="Delete"
      title={`Delete ${team.name}?`}
      submit="Delete"
      danger
      onSubmit={(values) => deleteTeam(team.id, values)}
    >
      <p>Its keys, webhooks and click log go too. If it has links, they need a new owner.</p>
      <AnyRecipientField otherwise="Nobody: it has none" />
    </DialogButton>
  </>
);

export function AllTeams() {
  const id = useView().text("id");
  const teams = usePages(["teams-page"], (cursor) =>
    unwrap(api.GET("/api/admin/teams", { params: { query: { cursor, limit: 25 } } })),
  );
  const opened = useLoad(["team", id], () => unwrap(api.GET("/api/teams/{id}", teamAt(id ?? ""))), {
    enabled: !!id,
  });
  if (id)
    return (
      <Await of={opened}>
        {(team) => (
          <>
            <h2>{team.name}</h2>
            <Members team={team} manages />
            <Invitations team={team} />
          </>
        )}
      </Await>
    );
  return (
    <Card title="Everyone's teams">
      <Await of={teams}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="soft">Nobody has made a team.</p>
          ) : (
            <Table
              rows={rows}
              keyOf={(team) => team.id}
              actions={actionsFor}
              columns={{
                Team: (team) => <a href={pageAt("admin/teams", { id: team.id })}>{team.name}</a>,
                Group: (team) => (team.group ? `${team.group}, as ${team.groupRole}s` : "None"),
              }}
            />
          )
        }
      </Await>
      <Pager of={teams} />
    </Card>
  );
}
