import { useEffect, useState } from "preact/hooks";
import { api, type Link, paramsOf, type Schemas, unwrap } from "../api/client";
import { useFeatures } from "../api/features";
import { STATUS_NAMES } from "../links/LinkParts";
import { Field } from "../ui/Field";
import { Outcome } from "../ui/States";
import { useFormValues } from "../ui/useFormValues";
import { Values } from "../ui/Values";
import { BROWSERS, DEVICES, SYSTEMS } from "./conditions";

const ROUTE = "/api/links/{code}/destination";

const choicesOf = (names: string[]) => ({
  "": "Another",
  ...Object.fromEntries(names.map((name) => [name, name])),
});

function verdictOn(link: Link, { rule, url, status = "active" }: Schemas["Decision"]): string {
  if (status !== "active") {
    const fate =
      link.fallbackUrl && status !== "blocked"
        ? `they go to the fallback, ${link.fallbackUrl}`
        : "they get a page that it cannot be followed";
    return `${STATUS_NAMES[status]} at that time, so ${fate}`;
  }
  return rule === null
    ? `No rule holds, so ${url ? `they go to ${url}` : "the split decides"}`
    : `Rule ${rule + 1} wins: ${url}`;
}

/** It is part of a form. With `draftIn` it tries the rules that stand there, and else the saved ones. */
export function TryVisitor({ link, draftIn }: { link: Link; draftIn?(values: Values): Schemas["Rule"][] }) {
  const { anchor } = useFormValues<HTMLDetailsElement>();
  const [answer, setAnswer] = useState<{ question: string; verdict?: string; error?: Error }>();
  const { countries } = useFeatures();
  const form = anchor.current?.closest("form");
  const questionNow = () => JSON.stringify([link.version, link.status, form && [...new FormData(form)]]);
  // An answer goes as soon as it may no longer be true. Rows that move or go change the form unannounced.
  useEffect(() => {
    if (answer && answer.question !== questionNow()) setAnswer(undefined);
  });

  async function decide(values: Values) {
    const { params: named } = paramsOf(link);
    const visitor = Object.fromEntries(
      ["system", "device", "browser", "country", "language", "address", "query"].map((name) => [
        name,
        values.text(name).trim(),
      ]),
    );
    const params = { ...named, query: { ...named.query, ...visitor, at: values.time("at") } };
    return unwrap(
      draftIn ? api.POST(ROUTE, { params, body: { rules: draftIn(values) } }) : api.GET(ROUTE, { params }),
    );
  }

  function tryIt(event: Event) {
    event.preventDefault();
    const question = questionNow();
    if (form)
      decide(new Values(form)).then(
        (decision) => setAnswer({ question, verdict: verdictOn(link, decision) }),
        (error) => setAnswer({ question, error }),
      );
  }

  return (
    <details ref={anchor}>
      <summary>Try a visitor</summary>
      <fieldset
        class="stack"
        aria-label="The visitor"
        onKeyDown={(event) => event.key === "Enter" && tryIt(event)}
      >
        <div class="grid">
          <Field label="System" name="system" choices={choicesOf(SYSTEMS)} />
          <Field label="Device" name="device" choices={choicesOf(DEVICES)} />
          <Field label="Browser" name="browser" choices={choicesOf(BROWSERS)} />
          {countries && <Field label="Country" name="country" hint="Two letters." />}
          <Field label="Language" name="language" hint="Such as de-AT." />
          <Field label="IP address" name="address" />
          <Field label="Query" name="query" hint="Such as ref=mail." />
          <Field label="Time" name="at" type="datetime-local" hint="Now, if empty." />
        </div>
        <Outcome done={answer?.verdict} error={answer?.error} />
        <div>
          <button type="button" onClick={tryIt}>
            Try
          </button>
        </div>
      </fieldset>
    </details>
  );
}
