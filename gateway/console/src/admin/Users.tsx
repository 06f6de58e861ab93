import { type Account, lastAccount } from "../account/session";
import { api, type Schemas, unwrap } from "../api/client";
import { AnyRecipientField, handOverAccount, recipientIn } from "../teams/handover";
import { DialogButton } from "../ui/Dialog";
import { Check, Field } from "../ui/Field";
import { TextFilter } from "../ui/Filters";
import { day } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import { pageAt, useView } from "../ui/view";
import { Holdings } from "./Holdings";

const ROLES = { user: "User", admin: "Admin" };

const named = (username: string) => ({ params: { path: { username } } });
const roleIn = (values: Values) => values.text("role") as Schemas["Role"];

function create(values: Values) {
  const body = {
    username: values.text("username").trim(),
    name: values.text("name") || undefined,
    password: values.text("password"),
    role: roleIn(values),
  };
  return unwrap(api.POST("/api/admin/users", { body }));
}

function edit(username: string, values: Values) {
  const body = values.changedOf({
    name: values.text("name"),
    role: roleIn(values),
    disabled: values.has("disabled"),
    maxTeams: values.number("maxTeams"),
    password: values.text("password"),
    linksBlocked: values.has("linksBlocked"),
    secondFactor: false,
  });
  return unwrap(api.PATCH("/api/admin/users/{username}", { ...named(username), body }));
}

function actionsFor({ id, username, name, role, disabled, maxTeams, linksBlocked, secondFactor }: Account) {
  if (id === lastAccount.get()?.id) return <span class="badge">You</span>;
  return (
    <>
      <DialogButton
        opener="Edit"
        title={`Edit ${username}`}
        submit="Save"
        onSubmit={(values) => edit(username, values)}
      >
        <Field label="Name" name="name" initial={name} />
        <Field label="Role" name="role" choices={ROLES} initial={role} />
        <Field
          label="New password"
          name="password"
          type="password"
          autocomplete="new-password"
          hint="Leave it empty to keep theirs."
          warning={(typed) => typed && "A new password signs them out, and revokes all their API keys."}
        />
        <Field label="Teams that they may make" name="maxTeams" type="number" initial={maxTeams} required />
        <Check label="Disabled: they cannot sign in or use their keys" name="disabled" initial={disabled} />
        <Check label="Block all their links" name="linksBlocked" initial={linksBlocked} />
        {secondFactor && <Check label="Clear their second factor, and sign them out" name="secondFactor" />}
      </DialogButton>
      <DialogButton
        opener="Hand over"
        title={`Hand over the links of ${username}`}
        submit="Hand over"
        onSubmit={(values) => handOverAccount(username, values)}
      >
        <AnyRecipientField />
      </DialogButton>
      <DialogButton
        opener="Delete"
        title={`Delete ${username}?`}
        submit="Delete"
        danger
        onSubmit={(values) =>
          unwrap(
            api.DELETE("/api/admin/users/{username}", {
              ...named(username),
              body: { handOverTo: recipientIn(values) },
            }),
          )
        }
      >
        <Holdings username={username} />
        <AnyRecipientField otherwise="Nobody: delete them" />
        <p>Links that are not handed over stop working, and their clicks go too. This cannot be undone.</p>
      </DialogButton>
    </>
  );
}

export function Users() {
  const q = useView().text("q");
  const users = usePages(["users", q], (cursor) =>
    unwrap(api.GET("/api/admin/users", { params: { query: { q, cursor, limit: 25 } } })),
  );
  const newUser = (
    <DialogButton opener="New user" title="New user" submit="Create" onSubmit={create}>
      <Field label="Username" name="username" required />
      <Field label="Name" name="name" />
      <Field label="Password" name="password" type="password" autocomplete="new-password" required />
      <Field label="Role" name="role" choices={ROLES} />
    </DialogButton>
  );
  return (
    <Card title="Users" actions={newUser}>
      <TextFilter name="q" label="Find a user" placeholder="Part of a name or a username" />
      <Await of={users}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="Nobody matches" />
          ) : (
            <Table
              rows={rows}
              keyOf={(user) => user.id}
              actions={actionsFor}
              columns={{
                Username: (user) => (
                  <>
                    <a href={pageAt("admin/links", { owner: user.username })}>{user.username}</a>{" "}
                    {user.disabled && <span class="badge bad">Disabled</span>}{" "}
                    {user.linksBlocked && <span class="badge bad">Links blocked</span>}
                  </>
                ),
                Name: (user) => user.name,
                Role: (user) => ROLES[user.role],
                Since: (user) => day(user.createdAt),
              }}
            />
          )
        }
      </Await>
      <Pager of={users} />
    </Card>
  );
}
