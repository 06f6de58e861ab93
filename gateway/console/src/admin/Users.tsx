import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Check, Field, type Values } from "../ui/Form";
import { day } from "../ui/format";
import { usePages } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await, Pager } from "../ui/States";
import { Table } from "../ui/Table";

const ROLES = { user: "User", admin: "Admin" };

const named = (username: string) => ({ params: { path: { username } } });
const roleIn = (values: Values) => values.text("role") as Schemas["Role"];

export function Users() {
  const [sought, setSought] = useState("");
  const users = usePages(
    async (cursor) =>
      sought
        ? { items: [await unwrap(api.GET("/api/admin/users/{username}", named(sought)))], next: null }
        : unwrap(api.GET("/api/admin/users", { params: { query: { cursor, limit: 25 } } })),
    sought,
  );

  function create(values: Values) {
    const body = {
      username: values.text("username"),
      name: values.text("name") || undefined,
      password: values.text("password"),
      role: roleIn(values),
    };
    return unwrap(api.POST("/api/admin/users", { body })).then(users.reload);
  }

  function edit(username: string, values: Values) {
    const body = {
      role: roleIn(values),
      disabled: values.has("disabled"),
      password: values.text("password") || undefined,
    };
    return unwrap(api.PATCH("/api/admin/users/{username}", { ...named(username), body })).then(users.reload);
  }

  async function remove(username: string) {
    await unwrap(api.DELETE("/api/admin/users/{username}", named(username)));
    users.reload();
  }

  const newUser = (
    <DialogButton opener="New user" title="New user" submit="Create" onSubmit={create}>
      <Field label="Username" name="username" required />
      <Field label="Name" name="name" />
      <Field label="Password" name="password" type="password" autocomplete="new-password" required />
      <Field label="Role" name="role" choices={ROLES} />
    </DialogButton>
  );

  const actions = ({ username, role, disabled }: Schemas["Account"]) => (
    <>
      <DialogButton
        opener="Edit"
        title={`Edit ${username}`}
        submit="Save"
        onSubmit={(values) => edit(username, values)}
      >
        <Field label="Role" name="role" choices={ROLES} initial={role} />
        <Field
          label="New password"
          name="password"
          type="password"
          autocomplete="new-password"
          hint="Leave it empty to keep theirs."
        />
        <Check label="Disabled" name="disabled" initial={disabled} />
      </DialogButton>
      <DialogButton
        opener="Delete"
        title={`Delete ${username}?`}
        submit="Delete"
        danger
        onSubmit={() => remove(username)}
      >
        <p>Their links and clicks go too. This cannot be undone.</p>
      </DialogButton>
    </>
  );

  return (
    <Card title="Users" actions={newUser}>
      <Field
        label="Find by username"
        name="sought"
        type="search"
        onChange={(text) => setSought(text.trim())}
      />
      <Await of={users}>
        {(rows) => (
          <Table
            rows={rows}
            keyOf={(user) => user.id}
            actions={actions}
            columns={{
              Username: (user) => (
                <>
                  {user.username} {user.disabled && <span class="badge bad">Disabled</span>}
                </>
              ),
              Name: (user) => user.name,
              Role: (user) => ROLES[user.role],
              Since: (user) => day(user.createdAt),
            }}
          />
        )}
      </Await>
      <Pager of={users} />
    </Card>
  );
}
