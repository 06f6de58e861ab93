import { isAdmin } from "../account/session";
import { api, unwrap } from "../api/client";
import { useFeatures } from "../api/features";
import { useLoad } from "../api/queries";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Card } from "../ui/Page";
import { Await } from "../ui/States";
import type { Values } from "../ui/Values";

const BACKENDS = { LOCAL: "The database", REMOTE: "S3", "LOCAL-REMOTE": "S3, and briefly the database" };
const STRATEGIES = { SINGLE: "One for each item", BATCH: "One a minute", "SINGLE-AND-BATCH": "Both" };

export function ClickLog() {
  const choice = useLoad(["click-log"], () => unwrap(api.GET("/api/me/click-log")));
  const save = (values: Values) =>
    unwrap(
      api.PUT("/api/me/click-log", {
        body: {
          backend: values.text("backend") as keyof typeof BACKENDS,
          strategy: values.text("strategy") as keyof typeof STRATEGIES,
        },
      }),
    );
  if (!useFeatures().s3)
    return isAdmin() ? (
      <Card title="Click log">
        <p class="soft">
          It is kept in the database. With an S3 store set up, each account can choose where.
        </p>
      </Card>
    ) : null;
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
