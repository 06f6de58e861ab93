import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { useSeat } from "../teams/seat";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { count } from "../ui/format";
import { Card, Page } from "../ui/Page";
import { Snippet } from "../ui/Snippet";
import { Await, Empty } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import { pageAt, useView } from "../ui/view";
import { Deliveries } from "./Deliveries";
import { MadeBy, Resume } from "./Paused";

const ROUTE = "/api/webhooks/{id}";
const EVENTS: Record<string, string> = {
  "link.created": "A link is made",
  "link.updated": "A link is changed",
  "link.deleted": "A link is deleted",
  "link.expiring": "A link has a week left",
  "link.broken": "A destination keeps failing",
  "link.clicked": "Links are clicked",
};

function WebhookFields({ webhook }: { webhook?: Schemas["Webhook"] }) {
  return (
    <>
      <Field label="Address" name="url" initial={webhook?.url} hint="It gets a signed POST when:" required />
      {Object.entries(EVENTS).map(([type, label]) => (
        <label key={type} class="check">
          <input type="checkbox" name="types" value={type} defaultChecked={webhook?.events.includes(type)} />
          {label}
        </label>
      ))}
    </>
  );
}

function bodyOf(values: Values) {
  if (values.all("types").length === 0) throw new Error("Tick at least one event.");
  return { url: values.text("url"), events: values.all("types") };
}

export function Webhooks() {
  const { mayWrite } = useSeat();
  const shown = useView().text("webhook");
  const [made, setMade] = useState<Schemas["Webhook"]>();
  const webhooks = useLoad(["webhooks"], () => unwrap(api.GET("/api/webhooks")), { enabled: mayWrite });
  if (!mayWrite)
    return (
      <Page title="Webhooks">
        <Empty title="Only the team's editors see its webhooks" />
      </Page>
    );

  const add = (
    <DialogButton
      opener="Add a webhook"
      title="Add a webhook"
      submit="Add"
      onSubmit={(values) => unwrap(api.POST("/api/webhooks", { body: bodyOf(values) })).then(setMade)}
    >
      <WebhookFields />
    </DialogButton>
  );
  const actions = (webhook: Schemas["Webhook"]) => {
    const params = { path: { id: webhook.id } };
    return (
      <>
        {webhook.paused && (
          <Resume
            audience={`Events go to ${webhook.url} again, without those of the pause.`}
            onSubmit={() => unwrap(api.PATCH(ROUTE, { params, body: { paused: false } }))}
          />
        )}
        <a class="button" href={pageAt("webhooks", { webhook: webhook.id })}>
          Deliveries
        </a>
        <DialogButton
          opener="Edit"
          title="Edit the webhook"
          submit="Save"
          onSubmit={(values) => unwrap(api.PATCH(ROUTE, { params, body: bodyOf(values) }))}
        >
          <WebhookFields webhook={webhook} />
        </DialogButton>
        <DialogButton
          opener="Delete"
          title="Delete this webhook?"
          submit="Delete"
          danger
          onSubmit={() => unwrap(api.DELETE(ROUTE, { params }))}
        >
          <p>What still waits for it is not sent.</p>
        </DialogButton>
      </>
    );
  };
  const chosen = webhooks.data?.items.find(({ id }) => id === shown);

  return (
    <Page title="Webhooks" actions={add}>
      {made?.secret && webhooks.data?.items.some(({ id }) => id === made.id) && (
        <Card title="Its secret">
          <p role="status">Copy it now: it is shown only once. The receiver checks signatures with it.</p>
          <Snippet name="The webhook's secret" text={made.secret} />
        </Card>
      )}
      <section class="card stack" aria-label="Your webhooks">
        <Await of={webhooks}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="No webhooks yet">
                A webhook tells another program about your links and clicks.
              </Empty>
            ) : (
              <Table
                rows={items}
                keyOf={(webhook) => webhook.id}
                actions={actions}
                columns={{
                  Address: (webhook) => webhook.url,
                  Events: (webhook) => webhook.events.join(", "),
                  "Made by": (webhook) => <MadeBy grant={webhook} />,
                  Waiting: (webhook) => count(webhook.waiting),
                  "Given up": (webhook) => count(webhook.dropped),
                }}
              />
            )
          }
        </Await>
      </section>
      {chosen && <Deliveries key={chosen.id} webhook={chosen} />}
    </Page>
  );
}
