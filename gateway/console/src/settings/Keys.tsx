import { useState } from "preact/hooks";
import { isAdmin, lastAccount } from "../account/session";
import { api, type Schemas, unwrap } from "../api/client";
import { currentTeam } from "../api/team";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { day, moment } from "../ui/format";
import { Card } from "../ui/Page";
import { Pager, usePages } from "../ui/Pager";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import { KeyRecipes } from "./Recipes";

const SCOPES = { write: "Read and write", read: "Read only", admin: "Write, and administer" };

export function Keys() {
  const keys = usePages(["keys"], (cursor) =>
    unwrap(api.GET("/api/keys", { params: { query: { cursor } } })),
  );
  const lapseAt = lastAccount.get()?.keysLapseAt;
  const [made, setMade] = useState<Schemas["Key"]>();

  async function create(values: Values) {
    const body = {
      name: values.text("name"),
      scope: values.text("scope") as keyof typeof SCOPES,
      expiresAt: values.time("expiresAt"),
    };
    setMade(await unwrap(api.POST("/api/keys", { body })));
  }

  async function revoke(id: string) {
    await unwrap(api.DELETE("/api/keys/{id}", { params: { path: { id } } }));
    if (made?.id === id) setMade(undefined);
  }

  const newKey = (
    <DialogButton opener="New key" title="New API key" submit="Create" onSubmit={create}>
      <Field label="Name" name="name" required />
      <Field
        label="Access"
        name="scope"
        choices={isAdmin() && !currentTeam() ? SCOPES : { write: SCOPES.write, read: SCOPES.read }}
      />
      <Field
        label="Expiry"
        name="expiresAt"
        type="datetime-local"
        hint="Leave it empty for a key that lasts."
      />
    </DialogButton>
  );

  return (
    <Card title={currentTeam() ? "The team's API keys" : "API keys"} actions={newKey}>
      {made?.key && <KeyRecipes secret={made.key} mayWrite={made.scope !== "read"} />}
      {lapseAt && !currentTeam() && !!keys.data?.length && (
        <p class="soft">They stop on {day(lapseAt)}, unless you sign in again before.</p>
      )}
      <Await of={keys}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="soft">
              A key lets a script or ShareX use the <a href="/api/docs">API</a>{" "}
              {currentTeam() ? "for the team, whoever comes and goes" : "as you"}.
            </p>
          ) : (
            <Table
              rows={rows}
              keyOf={(key) => key.id}
              columns={{
                Name: (key) => key.name,
                Access: (key) => SCOPES[key.scope],
                Made: (key) => day(key.createdAt) + (key.madeBy ? ` by ${key.madeBy}` : ""),
                Expiry: ({ expiresAt }) => (
                  <>
                    {expiresAt ? moment(expiresAt) : "Never"}{" "}
                    {expiresAt && new Date(expiresAt) <= new Date() && <span class="badge bad">Expired</span>}
                  </>
                ),
              }}
              actions={(key) => (
                <DialogButton
                  opener="Revoke"
                  title={`Revoke ${key.name}?`}
                  submit="Revoke"
                  danger
                  onSubmit={() => revoke(key.id)}
                >
                  <p>Whatever uses it loses access within seconds.</p>
                </DialogButton>
              )}
            />
          )
        }
      </Await>
      <Pager of={keys} />
    </Card>
  );
}
