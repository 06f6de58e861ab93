import { useState } from "preact/hooks";
import { ApiError, api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { GUESSABLE } from "../links/LinkFields";
import { useAllTeams } from "../teams/handover";
import { DialogButton } from "../ui/Dialog";
import { Check, Field } from "../ui/Field";
import { FieldError } from "../ui/Form";
import { counted, itemsOf } from "../ui/format";
import { Card } from "../ui/Page";
import { Await } from "../ui/States";
import { Table } from "../ui/Table";
import type { Values } from "../ui/Values";
import { Certificate } from "./Certificate";
import { FaceFields, faceIn } from "./DomainFace";
import { FileFields, saveFiles } from "./DomainFiles";
import { MissedCodes } from "./MissedCodes";

const TRACKING = {
  full: "Referrer, country, browser and campaign",
  "unless-declined": "Those, unless the visitor declines",
  totals: "Only that there was a click",
};

const ALPHABETS = { base62: "Letters of both cases, and digits", readable: "Those that can be read aloud" };

function RedirectFields({ domain }: { domain?: Schemas["Domain"] }) {
  return (
    <>
      <Field
        label="Root redirect"
        name="rootRedirect"
        initial={domain?.rootRedirect}
        hint="Where the bare domain leads."
      />
      <Field
        label="Not-found redirect"
        name="notFoundRedirect"
        initial={domain?.notFoundRedirect}
        hint="Where an unknown code leads."
      />
      {!domain?.default && (
        <Field
          label="Address"
          name="baseUrl"
          initial={domain?.baseUrl}
          hint="Its own scheme and port, as in https://go.example.com:8443."
        />
      )}
      <Check label="Ignore letter case in codes" name="ignoreCase" initial={domain?.ignoreCase} />
      <details>
        <summary>Generated codes, and what is recorded</summary>
        <div class="stack">
          <Field
            label="Length of codes"
            name="codeLength"
            type="number"
            initial={domain?.codeLength}
            hint={`From 4 to 16, for new links. ${GUESSABLE}`}
          />
          <Field
            label="Characters of codes"
            name="codeAlphabet"
            choices={domain ? ALPHABETS : { "": "As usual", ...ALPHABETS }}
            initial={domain?.codeAlphabet}
          />
          <Field
            label="Recorded of a click"
            name="tracking"
            choices={TRACKING}
            initial={domain?.tracking}
            hint="A visitor declines with Global Privacy Control or Do Not Track."
          />
        </div>
      </details>
      <details open={domain?.staffOnly || !!domain?.alsoKnownAs?.length || !!domain?.allowedHosts?.length}>
        <summary>Staff links and allowed hosts</summary>
        <div class="stack">
          <Check
            label="For staff only: every visit needs an account"
            name="staffOnly"
            initial={domain?.staffOnly}
          />
          <Field
            label="Also known as"
            name="alsoKnownAs"
            initial={domain?.alsoKnownAs?.join(", ")}
            hint="Bare names such as go, with commas between them."
          />
          <Field
            label="Allowed hosts"
            name="allowedHosts"
            initial={domain?.allowedHosts?.join(", ")}
            hint="New links may lead only to these, and their subdomains. Empty allows all."
          />
        </div>
      </details>
    </>
  );
}

function TeamFields({ domain }: { domain?: Schemas["Domain"] }) {
  const teams = useAllTeams();
  const [isKept, setKept] = useState(!!domain?.teams?.length);
  if (!teams || (teams.length === 0 && !domain?.teams?.length)) return null;
  return (
    <>
      <Check
        label="Only some teams may make links on it"
        name="kept"
        initial={!!domain?.teams?.length}
        onChange={setKept}
      />
      {isKept &&
        teams.map(({ id, name }) => (
          <label key={id} class="check">
            <input type="checkbox" name="teams" value={id} defaultChecked={domain?.teams?.includes(id)} />
            {name}
          </label>
        ))}
    </>
  );
}

function teamsIn(values: Values, before?: string[] | null) {
  if (!values.has("kept")) return values.changed("kept") ? { teams: null } : {};
  const teams = values.all("teams");
  if (teams.length === 0) throw new FieldError({ kept: "Tick at least one team." });
  return teams.toSorted().join() === before?.toSorted().join() ? {} : { teams };
}

const ROUTE = "/api/admin/domains/{host}";

const listDomains = () => unwrap(api.GET("/api/admin/domains"));

const redirectsIn = (values: Values) => ({
  rootRedirect: values.text("rootRedirect").trim() || null,
  notFoundRedirect: values.text("notFoundRedirect").trim() || null,
});

const optionsIn = (values: Values) =>
  values.changedOf({
    baseUrl: values.text("baseUrl").trim() || null,
    ignoreCase: values.has("ignoreCase"),
    staffOnly: values.has("staffOnly"),
    alsoKnownAs: itemsOf(values.text("alsoKnownAs")),
    allowedHosts: itemsOf(values.text("allowedHosts")),
    codeLength: values.number("codeLength") ?? null,
    codeAlphabet: values.text("codeAlphabet"),
    tracking: values.text("tracking"),
  });

async function addDomain(values: Values) {
  const params = { path: { host: values.text("host").trim() }, header: { "If-None-Match": "*" } };
  await unwrap(
    api.PUT(ROUTE, { params, body: { ...redirectsIn(values), ...teamsIn(values), ...optionsIn(values) } }),
  ).catch((error) => {
    throw error instanceof ApiError && error.status === 412 ? new FieldError({ host: error.message }) : error;
  });
}

/** A PUT replaces both redirects, so the one that was left alone is read afresh. */
async function editDomain({ host, teams }: Schemas["Domain"], values: Values) {
  const current = (await listDomains()).items.find((domain) => domain.host === host);
  if (!current) throw new Error("This domain was removed meanwhile.");
  const { rootRedirect, notFoundRedirect } = current;
  const body = {
    rootRedirect,
    notFoundRedirect,
    ...values.changedOf(redirectsIn(values)),
    ...teamsIn(values, teams),
    ...optionsIn(values),
    ...faceIn(values),
  };
  return unwrap(api.PUT(ROUTE, { params: { path: { host } }, body }));
}

export function Domains() {
  const domains = useLoad(["all-domains"], listDomains);

  const [saved, setSaved] = useState<Schemas["Domain"]>();
  const add = (
    <DialogButton opener="Add a domain" title="Add a domain" submit="Add" onSubmit={addDomain}>
      <Field
        label="Host"
        name="host"
        hint="Such as go.example.com. Point its DNS at this gateway."
        required
      />
      <RedirectFields />
      <TeamFields />
    </DialogButton>
  );

  const actions = (domain: Schemas["Domain"]) => (
    <>
      <DialogButton
        opener="Edit"
        title={`Edit ${domain.host}`}
        submit="Save"
        onSubmit={(values) => editDomain(domain, values).then(setSaved)}
      >
        <RedirectFields domain={domain} />
        <TeamFields domain={domain} />
      </DialogButton>
      <DialogButton
        opener="Brand"
        title={`What visitors of ${domain.host} see`}
        submit="Save"
        onSubmit={(values) => editDomain(domain, values)}
      >
        <FaceFields domain={domain} />
      </DialogButton>
      <DialogButton
        opener="Files"
        title={`Files of ${domain.host}`}
        submit="Save"
        onSubmit={(values) => saveFiles(domain.host, values)}
      >
        <FileFields domain={domain} />
      </DialogButton>
      {!domain.default && (
        <DialogButton
          opener="Remove"
          title={`Remove ${domain.host}?`}
          submit="Remove"
          danger
          onSubmit={() => unwrap(api.DELETE(ROUTE, { params: { path: { host: domain.host } } }))}
        >
          <p>A domain can be removed once it has no links.</p>
        </DialogButton>
      )}
    </>
  );

  const list = (
    <Card title="Domains" actions={add}>
      {!!saved?.linksElsewhere && (
        <p class="notice" role="status">
          {saved.host} has {!saved.linksElsewhereComplete && "at least "}
          {counted(saved.linksElsewhere, "link")} to other hosts. They go on working.
        </p>
      )}
      <Await of={domains}>
        {({ items }) => (
          <Table
            rows={items}
            keyOf={(domain) => domain.host}
            actions={actions}
            columns={{
              Host: (domain) => (
                <>
                  {domain.host} {domain.default && <span class="badge good">Default</span>}{" "}
                  {domain.ignoreCase && <span class="badge">Any case</span>}{" "}
                  {domain.staffOnly && <span class="badge good">Staff only</span>}{" "}
                  {!!domain.allowedHosts?.length && (
                    <span class="badge">To {counted(domain.allowedHosts.length, "host")}</span>
                  )}{" "}
                  {!!domain.files?.length && (
                    <span class="badge">{counted(domain.files.length, "file")}</span>
                  )}{" "}
                  {!!domain.teams?.length && (
                    <span class="badge">For {counted(domain.teams.length, "team")}</span>
                  )}
                </>
              ),
              Certificate: (domain) => <Certificate domain={domain} />,
              Root: (domain) => domain.rootRedirect ?? "Not set",
              "Not found": (domain) => domain.notFoundRedirect ?? "Not set",
            }}
          />
        )}
      </Await>
    </Card>
  );

  return (
    <>
      {list}
      {domains.data && <MissedCodes hosts={domains.data.items.map(({ host }) => host)} />}
    </>
  );
}
