import { api, type Schemas, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Field, type Values } from "../ui/Form";
import { useLoad } from "../ui/loading";
import { Card } from "../ui/Page";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";

function RedirectFields({ domain }: { domain?: Schemas["Domain"] }) {
  return (
    <>
      <Field
        label="Root redirect"
        name="root"
        initial={domain?.rootRedirect}
        hint="Where the bare domain leads."
      />
      <Field
        label="Not-found redirect"
        name="notFound"
        initial={domain?.notFoundRedirect}
        hint="Where an unknown code leads."
      />
    </>
  );
}

export function Domains() {
  const domains = useLoad(() => unwrap(api.GET("/api/admin/domains")));

  function save(host: string, values: Values) {
    const body = {
      rootRedirect: values.text("root") || null,
      notFoundRedirect: values.text("notFound") || null,
    };
    return unwrap(api.PUT("/api/admin/domains/{host}", { params: { path: { host } }, body })).then(
      domains.reload,
    );
  }

  const add = (
    <DialogButton
      opener="Add a domain"
      title="Add a domain"
      submit="Add"
      onSubmit={(values) => save(values.text("host").trim(), values)}
    >
      <Field
        label="Host"
        name="host"
        hint="Such as go.example.com. Point its DNS at this gateway."
        required
      />
      <RedirectFields />
    </DialogButton>
  );

  const actions = (domain: Schemas["Domain"]) => (
    <>
      <DialogButton
        opener="Edit"
        title={`Edit ${domain.host}`}
        submit="Save"
        onSubmit={(values) => save(domain.host, values)}
      >
        <RedirectFields domain={domain} />
      </DialogButton>
      {!domain.default && (
        <DialogButton
          opener="Remove"
          title={`Remove ${domain.host}?`}
          submit="Remove"
          danger
          onSubmit={() =>
            unwrap(api.DELETE("/api/admin/domains/{host}", { params: { path: { host: domain.host } } })).then(
              domains.reload,
            )
          }
        >
          <p>A domain can be removed once it has no links.</p>
        </DialogButton>
      )}
    </>
  );

  return (
    <Card title="Domains" actions={add}>
      <Await of={domains}>
        {({ items }) => (
          <Table
            rows={items}
            keyOf={(domain) => domain.host}
            actions={actions}
            columns={{
              Host: (domain) => (
                <>
                  {domain.host} {domain.default && <span class="badge good">Default</span>}
                </>
              ),
              Root: (domain) => domain.rootRedirect ?? "Not set",
              "Not found": (domain) => domain.notFoundRedirect ?? "Not set",
            }}
          />
        )}
      </Await>
    </Card>
  );
}
