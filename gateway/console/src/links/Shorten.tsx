import { useEffect, useRef, useState } from "preact/hooks";
import { api, type Link, type Schemas, unwrap } from "../api/client";
import { useAction } from "../api/queries";
import { Copy } from "../ui/Copy";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { day } from "../ui/format";
import { Outcome } from "../ui/States";
import type { Values } from "../ui/Values";
import { useView } from "../ui/view";
import { destinationIn } from "./Campaign";
import { useLink } from "./editing";
import { changesIn, GUESSABLE, LinkFields } from "./LinkFields";
import { Badges, Outward, pageOf, QrCode } from "./LinkParts";
import { useDomains } from "./useDomains";

interface Made {
  link: Link;
  request: Schemas["LinkRequest"];
  existed: boolean;
}

function Result({ made, onSeparate }: { made: Made; onSeparate(): Promise<unknown> }) {
  const card = useRef<HTMLDivElement>(null);
  const action = useAction();
  const { data: link = made.link } = useLink(made.link);
  useEffect(() => card.current?.scrollIntoView({ block: "nearest" }), [made]);
  if (!link) return null;
  return (
    <div ref={card} class="summary made">
      <div class="stack tight">
        {made.existed && (
          <p>
            <b>You have had this link since {day(link.createdAt)}.</b> It keeps its own title and tags.
          </p>
        )}
        <Outward class="short" href={link.shortUrl} />
        <Outward class="soft clip" href={link.url} />
        <div class="row">
          <Copy text={link.shortUrl} what="the new link" primary />
          <a class="button" href={pageOf(link)}>
            Details
          </a>
          {made.existed && !made.request.alias && (
            <button type="button" onClick={() => action.run(onSeparate)}>
              Make a separate link
            </button>
          )}
          <Badges link={link} />
        </div>
        <Outcome {...action} />
      </div>
      <QrCode link={link} />
    </div>
  );
}

export function Shorten() {
  const view = useView();
  const [made, setMade] = useState<Made>();
  const [round, setRound] = useState(0);
  const domains = useDomains();
  const options = useRef<HTMLDetailsElement>(null);
  // The directory's offer to create a link fills these in.
  useEffect(() => {
    if (options.current && (view.text("alias") || view.text("domain"))) options.current.open = true;
  }, []);

  async function create(request: Schemas["LinkRequest"]) {
    const reply = api.POST("/api/links", { body: request });
    setMade({ link: await unwrap(reply), request, existed: (await reply).response.status === 200 });
  }

  async function submit(values: Values) {
    await create({
      ...changesIn(values),
      url: destinationIn(values),
      alias: values.text("alias").trim(),
      domain: values.text("domain"),
    });
    if (view.text("url") || view.text("alias"))
      view.set({ url: undefined, alias: undefined }, { replace: true });
    values.form.reset();
    values.form.querySelector("details")?.removeAttribute("open");
    setRound(round + 1);
  }

  return (
    <section class="card stack" aria-label="Shorten a link">
      <Form onSubmit={submit}>
        <div class="shorten">
          {/* The bookmarklet only fills this in, so that no other site can make a link. */}
          <Field
            label="Long URL"
            name="url"
            placeholder="Paste a long URL"
            inputMode="url"
            initial={view.text("url")}
            required
          />
          <button type="submit" class="primary">
            Shorten
          </button>
        </div>
        {domains?.some(({ codeLength = 9, staffOnly }) => codeLength < 8 && !staffOnly) && (
          <small>{GUESSABLE}</small>
        )}
        <details ref={options}>
          <summary>Options</summary>
          <div class="stack" key={round}>
            <LinkFields>
              <Field
                label="Alias"
                name="alias"
                initial={view.text("alias")}
                hint="Instead of a generated code. It may have slashes."
              />
              {domains?.some((domain) => !domain.default) && (
                <Field
                  label="Domain"
                  name="domain"
                  initial={view.text("domain") ?? domains.find((domain) => domain.default)?.host}
                  choices={Object.fromEntries(
                    domains.map(({ host, staffOnly }) => [
                      host,
                      staffOnly ? `${host}, for staff only` : host,
                    ]),
                  )}
                />
              )}
            </LinkFields>
          </div>
        </details>
      </Form>
      <div role="status" class="result">
        {made && (
          <Result
            key={made.link.id}
            made={made}
            onSeparate={() => create({ ...made.request, reuse: false })}
          />
        )}
      </div>
    </section>
  );
}
