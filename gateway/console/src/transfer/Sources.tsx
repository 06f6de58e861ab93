import type { Schemas } from "../api/client";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { timeZone } from "../ui/format";
import { useView } from "../ui/view";
import { FileChoice } from "./FileChoice";
import { type Origin, send, upload } from "./upload";

const NAMES = {
  file: "A spreadsheet",
  shlink: "Shlink",
  yourls: "YOURLS",
  kutt: "Kutt",
  bitly: "Bitly",
  dub: "Dub",
};

const ADVICE: Record<keyof typeof NAMES, string> = {
  file: "An Excel workbook, a CSV file, a list of URLs, or an export of Tinyhop.",
  shlink:
    "Connect to it to bring the links with their tags, rules and visits. An export brings only the links.",
  yourls:
    "A dump of its database brings the links and their visits: SQL, or phpMyAdmin's XML or JSON, gzipped or not. Connecting brings the links and their totals.",
  kutt: "Connect to it with an admin's key to bring everyone's links, with their totals and owners.",
  bitly: "Export your links as CSV, the hidden ones too.",
  dub: "Export each folder as CSV, with archived links shown. The file does not say which links have a password.",
};

const PULLED: Schemas["Pull"]["source"][] = ["shlink", "yourls", "kutt"];

export function Sources({ busy }: { busy: boolean }) {
  const view = useView();
  const source = view.choice("source", NAMES) ?? "file";
  const peer = PULLED.find((name) => name === source);
  const origin = upload.useValue()?.origin;
  // It starts afresh: what suited the last one could garble it. YOURLS stores its times in UTC.
  const preview = (origin: Origin) => send(origin, { tz: peer ? "UTC" : timeZone, dryRun: true });
  return (
    <fieldset class="stack" disabled={busy}>
      <fieldset class="row choices">
        <legend>Where are your links now?</legend>
        {Object.entries(NAMES).map(([value, name]) => (
          <label key={value} class="check">
            <input
              type="radio"
              name="source"
              checked={value === source}
              onChange={() => view.set({ source: value }, { replace: true })}
            />
            {name}
          </label>
        ))}
      </fieldset>
      <p class="soft">{ADVICE[source]}</p>
      {peer && (
        <Form
          key={peer}
          submit="Connect and preview"
          onSubmit={(values) => preview({ source: peer, url: values.text("url"), key: values.text("key") })}
        >
          <div class="grid">
            <Field label="Its address" name="url" inputMode="url" required />
            <Field
              label={peer === "yourls" ? "Signature token" : "API key"}
              name="key"
              type="password"
              required
              hint="It is used for this import, and not kept."
            />
          </div>
        </Form>
      )}
      <FileChoice
        chosen={origin instanceof File ? origin : undefined}
        onChoose={(file) => busy || preview(file)}
      />
    </fieldset>
  );
}
