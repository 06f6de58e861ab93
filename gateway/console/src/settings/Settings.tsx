import { api, type Schemas, unwrap } from "../api/client";
import { Field, Form, type Values } from "../ui/Form";
import { useLoad } from "../ui/loading";
import { Card, Page } from "../ui/Page";
import { Await } from "../ui/States";
import { Keys } from "./Keys";
import { Bookmarklet } from "./Recipes";

const BACKENDS = { LOCAL: "The database", REMOTE: "S3", "LOCAL-REMOTE": "S3, and briefly the database" };
const STRATEGIES = { SINGLE: "One for each item", BATCH: "One a minute", "SINGLE-AND-BATCH": "Both" };

function ClickLog() {
  const choice = useLoad(() => unwrap(api.GET("/api/me/click-log")));
  const save = (values: Values) =>
    unwrap(
      api.PUT("/api/me/click-log", {
        body: {
          backend: values.text("backend") as keyof typeof BACKENDS,
          strategy: values.text("strategy") as keyof typeof STRATEGIES,
        },
      }),
    );
  return (
    <Card title="Click log">
      <Await of={choice}>
        {({ backend, strategy }) => (
          <Form submit="Save" done="Saved. It applies to new clicks." onSubmit={save}>
            <div class="grid">
              <Field label="Keep clicks in" name="backend" choices={BACKENDS} initial={backend} />
              <Field label="Objects in S3" name="strategy" choices={STRATEGIES} initial={strategy} />
            </div>
          </Form>
        )}
      </Await>
    </Card>
  );
}

export function Settings({ me, onChange }: { me: Schemas["Account"]; onChange(): void }) {
  async function changePassword(values: Values) {
    const password = values.text("password");
    await unwrap(api.PATCH("/api/me", { body: { password, currentPassword: values.text("current") } }));
    // The change has ended every session, this one too.
    await unwrap(api.POST("/api/session", { body: { username: me.username, password } }));
    values.form.reset();
    onChange();
  }
  return (
    <Page title="Settings">
      <Card title="Password">
        <Form
          submit="Change password"
          done="Changed. Your other sessions have ended."
          onSubmit={changePassword}
        >
          <div class="grid">
            <Field
              label="Current password"
              name="current"
              type="password"
              autocomplete="current-password"
              required
            />
            <Field
              label="New password"
              name="password"
              type="password"
              autocomplete="new-password"
              hint="At least 8 characters."
              required
            />
          </div>
        </Form>
      </Card>
      <Keys />
      <Bookmarklet />
      <ClickLog />
    </Page>
  );
}
