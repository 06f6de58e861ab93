import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Field, type Values } from "../ui/Form";
import { count } from "../ui/format";
import { useAction, useLoad } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await, Outcome } from "../ui/States";
import { Table } from "../ui/Table";

type Route = "/api/admin/throttles/{name}" | "/api/admin/budgets/{name}";

const KNOBS = {
  "/api/admin/throttles/{name}": { rps: "Tokens a second", burst: "Burst", window: "Window in seconds" },
  "/api/admin/budgets/{name}": { bytes: "Bytes", window: "Window in seconds" },
};

type Knob = "rps" | "burst" | "bytes" | "window";
type Limit = { name: string; overridden: string[] } & Partial<Record<Knob, number>>;

const shown = (value?: number) => (value === -1 ? "No limit" : value === 0 ? "Closed" : count(value ?? 0));

async function namesOf(route: Route): Promise<string[]> {
  const { items } =
    route === "/api/admin/budgets/{name}"
      ? await unwrap(api.GET("/api/admin/budgets"))
      : await unwrap(api.GET("/api/admin/throttles"));
  return items.map((limit) => limit.name);
}

function Knobs({ title, route }: { title: string; route: Route }) {
  const [suffix, setSuffix] = useState("");
  const action = useAction();
  const knobs = Object.entries(KNOBS[route]) as [Knob, string][];
  const target = (name: string) => ({ params: { path: { name }, query: { suffix: suffix || undefined } } });

  const limits = useLoad(async (): Promise<Limit[]> => {
    // A throttle by address refuses a username, and the other way round.
    const results = await Promise.allSettled(
      (await namesOf(route)).map((name) => unwrap<Limit>(api.GET(route, target(name)))),
    );
    const found = results.filter((result) => result.status === "fulfilled");
    if (found.length === 0 && results[0]?.status === "rejected") throw results[0].reason;
    return found.map((result) => result.value);
  }, suffix);

  function save(limit: Limit, values: Values) {
    const changed = knobs.filter(([knob]) => values.number(knob) !== limit[knob]);
    const body = Object.fromEntries(changed.map(([knob]) => [knob, values.number(knob)]));
    return changed.length === 0
      ? Promise.resolve()
      : unwrap<Limit>(api.PUT(route, { ...target(limit.name), body })).then(limits.reload);
  }

  const actions = (limit: Limit) => (
    <>
      {limit.overridden.length > 0 && (
        <button
          type="button"
          onClick={() => action.run(() => unwrap(api.DELETE(route, target(limit.name))).then(limits.reload))}
        >
          Reset
        </button>
      )}
      <DialogButton
        opener="Edit"
        title={`${limit.name}, for ${suffix || "everyone"}`}
        submit="Save"
        onSubmit={(values) => save(limit, values)}
      >
        {knobs.map(([knob, label], index) => (
          <Field
            key={knob}
            label={label}
            name={knob}
            type="number"
            initial={limit[knob]}
            hint={index === 0 ? "0 closes it, and -1 lifts it." : undefined}
            required
          />
        ))}
      </DialogButton>
    </>
  );

  return (
    <Card title={title}>
      <Field
        label="For"
        name="suffix"
        type="search"
        hint="One username or address, or empty for everyone."
        onChange={(text) => setSuffix(text.trim())}
      />
      <Outcome {...action} />
      <Await of={limits}>
        {(rows) => (
          <Table
            rows={rows}
            keyOf={(limit) => limit.name}
            actions={actions}
            columns={{
              Name: (limit) => limit.name,
              ...Object.fromEntries(
                knobs.map(([knob, label]) => [label, (limit: Limit) => shown(limit[knob])]),
              ),
            }}
          />
        )}
      </Await>
    </Card>
  );
}

export function Limits() {
  return (
    <>
      <Knobs title="Throttles" route="/api/admin/throttles/{name}" />
      <Knobs title="Byte budgets" route="/api/admin/budgets/{name}" />
    </>
  );
}
