import { useState } from "preact/hooks";
import { api, type Link, unwrap } from "../api/client";
import { Copy } from "../ui/Copy";
import { Field, Form, type Values } from "../ui/Form";
import { useLoad } from "../ui/loading";
import { changesIn, LinkFields } from "./LinkFields";
import { Badges, pageOf, QrCode } from "./LinkParts";

export function Shorten({ onCreated }: { onCreated(): void }) {
  const [made, setMade] = useState<Link>();
  // The bookmarklet only fills the form in, so that no other site can make a link.
  const [offered, setOffered] = useState(new URLSearchParams(location.search).get("url") ?? "");
  const domains = useLoad(() => unwrap(api.GET("/api/domains"))).data?.items ?? [];

  async function submit(values: Values) {
    const body = {
      ...changesIn(values),
      url: values.text("url").trim(),
      alias: values.text("alias").trim(),
      domain: values.text("domain"),
    };
    setMade(await unwrap(api.POST("/api/links", { body })));
    setOffered("");
    values.form.reset();
    onCreated();
  }

  return (
    <section class="card stack" aria-label="Shorten a link">
      <Form onSubmit={submit}>
        <div class="shorten">
          <input
            type="text"
            name="url"
            aria-label="Long URL"
            placeholder="Paste a long URL"
            inputMode="url"
            autocomplete="off"
            autocapitalize="off"
            defaultValue={offered}
            required
            data-first
          />
          <button type="submit" class="primary">
            Shorten
          </button>
        </div>
        <details>
          <summary>Options</summary>
          <div class="stack">
            <LinkFields>
              <Field label="Alias" name="alias" hint="Instead of a generated code." />
              {domains.length > 1 && (
                <Field
                  label="Domain"
                  name="domain"
                  initial={domains.find((domain) => domain.default)?.host}
                  choices={Object.fromEntries(domains.map(({ host }) => [host, host]))}
                />
              )}
            </LinkFields>
          </div>
        </details>
      </Form>
      <div role="status" class={made ? "" : "hidden"}>
        {made && (
          <div class="summary made">
            <div class="stack tight">
              <strong class="short">{made.shortUrl}</strong>
              <span class="soft clip">{made.url}</span>
              <div class="row">
                <Copy text={made.shortUrl} what="the new link" primary />
                <a class="button" href={pageOf(made)}>
                  Details
                </a>
                <Badges link={made} />
              </div>
            </div>
            <QrCode link={made} />
          </div>
        )}
      </div>
    </section>
  );
}
