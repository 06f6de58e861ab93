import { useState } from "preact/hooks";
import { addressOf, type Schemas } from "../api/client";
import { Field } from "../ui/Form";
import { count, counted, timeZone } from "../ui/format";
import { useAction } from "../ui/loading";
import { Card, Page } from "../ui/Page";
import { Outcome } from "../ui/States";
import { ImportReport } from "./ImportReport";
import { type ImportOptions, runImport } from "./runImport";

const LARGEST_FILE = 2 ** 30;
const ORDERS = { "": "As the file shows", dmy: "Day first (31/12)", mdy: "Month first (12/31)" };
const CHARSETS = {
  "UTF-8": "UTF-8",
  "windows-1252": "Windows, Western",
  "windows-1250": "Windows, Central European",
  "windows-1251": "Windows, Cyrillic",
  "UTF-16": "UTF-16",
  Shift_JIS: "Shift JIS",
  GB18030: "GB 18030",
};

function Progress({ report }: { report?: Schemas["Import"] }) {
  const total = report?.totalRows;
  return (
    <div class="field">
      {report && total
        ? `${count(report.rows)} of ${counted(total, "row")}`
        : report
          ? "Reading the file"
          : "Sending the file"}
      {report?.waitingForBudget && ", waiting for your write budget"}
      {report && total ? (
        <progress aria-label="Progress" key="known" max={total} value={report.rows} />
      ) : (
        <progress aria-label="Progress" key="unknown" />
      )}
    </div>
  );
}

export function Transfer() {
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<ImportOptions>({});
  const [report, setReport] = useState<Schemas["Import"]>();
  const [hovered, setHovered] = useState(false);
  const action = useAction();

  function send(chosen: File | undefined, query: ImportOptions, dryRun: boolean) {
    action.run(async () => {
      setFile(chosen);
      setOptions(query);
      setReport(undefined);
      if (chosen && chosen.size > LARGEST_FILE)
        throw new Error("The file is larger than 1 GB. Split it in parts.");
      if (chosen) await runImport(chosen, { ...query, dryRun }, setReport);
    });
  }

  const preview = (change: ImportOptions) => send(file, { ...options, ...change }, true);
  return (
    <Page title="Import and export">
      <Card title="Import">
        <fieldset class="stack" disabled={action.busy}>
          <label
            class={hovered ? "drop hovered" : "drop"}
            onDragLeave={() => setHovered(false)}
            onDragOver={(event) => {
              event.preventDefault();
              setHovered(true);
            }}
            onDrop={(event) => {
              event.preventDefault();
              setHovered(false);
              send(event.dataTransfer?.files[0], options, true);
            }}
          >
            <input
              class="hidden"
              type="file"
              onChange={({ currentTarget: input }) => {
                send(input.files?.[0] ?? file, options, true);
                input.value = "";
              }}
            />
            <strong>{file?.name ?? "Drop a file here, or choose one"}</strong>
            <span class="soft">
              An export of Bitly, Shlink, YOURLS, Kutt, Dub or Tinyhop, a spreadsheet's CSV, or a list of
              URLs.
            </span>
          </label>
          <details open={report?.state === "failed" || Object.keys(options).length > 0}>
            <summary>Dates and encoding</summary>
            <div class="grid">
              <Field
                label="Date order"
                name="dateOrder"
                choices={ORDERS}
                onChange={(order) =>
                  preview({ dateOrder: (order || undefined) as ImportOptions["dateOrder"] })
                }
              />
              <Field
                label="Time zone"
                name="tz"
                choices={{ UTC: "UTC", [timeZone]: timeZone }}
                onChange={(tz) => preview({ tz })}
              />
              <Field
                label="Encoding"
                name="charset"
                choices={CHARSETS}
                onChange={(charset) => preview({ charset })}
              />
            </div>
          </details>
        </fieldset>
        <Outcome {...action} />
        {action.busy ? (
          <Progress report={report} />
        ) : (
          report && report.state !== "running" && <ImportReport report={report} />
        )}
        {report?.state === "done" && report.imported > 0 && (
          <div>
            {report.dryRun ? (
              <button type="button" class="primary" onClick={() => send(file, options, false)}>
                Import {counted(report.imported, "link")}
              </button>
            ) : (
              <a class="button" href="/app/">
                See your links
              </a>
            )}
          </div>
        )}
      </Card>
      <Card title="Export">
        <p class="soft">
          All your links, with their access rules and totals. The file holds the hashes of link passwords, so
          keep it private.
        </p>
        <div class="row">
          <a class="button" download href={addressOf("/api/export", { format: "csv" })}>
            Download CSV
          </a>
          <a class="button" download href={addressOf("/api/export", { format: "jsonl" })}>
            Download JSON Lines
          </a>
        </div>
      </Card>
    </Page>
  );
}
