import { useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { api, type Schemas, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { count, counted } from "../ui/format";
import { Card } from "../ui/Page";
import { Outcome } from "../ui/States";
import { pageAt, useView } from "../ui/view";
import { Columns } from "./Columns";
import { ImportReport } from "./ImportReport";
import { Options } from "./Options";
import { Questions } from "./Questions";
import { Sources } from "./Sources";
import { send, upload } from "./upload";

const POLL_MILLIS = 500;

function stageOf(report?: Schemas["Import"]): { text: string; done?: number; total?: number } {
  if (!report) return { text: "Starting" };
  const { rows, totalRows, readVisits = 0, totalVisits, fetched } = report;
  if (totalVisits)
    return {
      text: `${count(readVisits)} of ${counted(totalVisits, "past visit")}`,
      done: readVisits,
      total: totalVisits,
    };
  if (totalRows && (rows || !fetched))
    return { text: `${count(rows)} of ${counted(totalRows, "row")}`, done: rows, total: totalRows };
  return { text: fetched ? `Fetched ${count(fetched)} links and visits` : "Reading" };
}

function Progress({ report }: { report?: Schemas["Import"] }) {
  const { text, done, total } = stageOf(report);
  return (
    <div class="field">
      {text}
      {report?.waitingForBudget && ", waiting for your write budget"}
      <progress aria-label="Progress" key={!total} max={total} value={done} />
    </div>
  );
}

/** The import that the address names. The address follows the file that this tab sends. */
function useShownImport() {
  const view = useView();
  const sent = upload.useValue();
  const followed = useRef(sent);
  const isNews = followed.current !== sent || !view.text("id");
  const id = isNews && sent ? sent.id : view.text("id");
  useEffect(() => {
    followed.current = sent;
    if (id !== view.text("id")) view.set({ id }, { replace: true });
  });
  const { data: report, error } = useQuery({
    queryKey: ["import", id],
    queryFn: () => unwrap(api.GET("/api/imports/{id}", { params: { path: { id: id ?? "" } } })),
    enabled: !!id,
    refetchInterval: ({ state }) => state.data?.state === "running" && POLL_MILLIS,
  });
  useEffect(() => void queries.invalidateQueries({ queryKey: ["imports"] }), [report?.id, report?.state]);
  const atHand = sent && sent.id === id ? sent : undefined;
  const failure = atHand?.error ?? error;
  const busy = report ? report.state === "running" : !!(id || atHand) && !failure;
  return { report, failure, busy, atHand };
}

export function Import() {
  const { report, failure, busy, atHand } = useShownImport();

  function nextStep() {
    if (atHand?.error)
      return (
        <button type="button" onClick={() => send(atHand.origin, atHand.options)}>
          Try again
        </button>
      );
    if (report?.state !== "done" || report.imported + (report.visits ?? 0) === 0) return null;
    if (!report.dryRun)
      return (
        <a class="button" href={pageAt("")}>
          See your links
        </a>
      );
    if (!atHand) return <p class="soft">To import it, choose the file or connect again.</p>;
    return (
      <button
        type="button"
        class="primary"
        onClick={() => send(atHand.origin, { ...atHand.options, dryRun: false })}
      >
        Import {counted(report.imported, "link")}
        {!!report.visits && ` and ${counted(report.visits, "past visit")}`}
      </button>
    );
  }

  const step = nextStep();
  const isPreview = !!atHand?.options.dryRun;
  const questions = report?.questions ?? [];
  // The mapping stays while the next preview runs, and when that fails before it has any.
  const mapped = useRef<{ origin?: object; report?: Schemas["Import"] }>({});
  if (mapped.current.origin !== atHand?.origin) mapped.current = { origin: atHand?.origin };
  if (!atHand || (report?.columns?.length && !busy)) mapped.current.report = report;
  const columnsOf = mapped.current.report;
  return (
    <Card title="Import">
      <Sources busy={busy && !!atHand && !isPreview} />
      {atHand && isPreview && (
        <Options
          key={atHand.origin}
          options={atHand.options}
          isFile={atHand.origin instanceof File}
          isUnreadable={report?.state === "failed" && questions.length === 0}
        />
      )}
      <Outcome error={failure} />
      {report?.name && !atHand && <h3>{report.name}</h3>}
      {busy ? (
        <Progress report={report} />
      ) : questions.length > 0 ? (
        <Questions questions={questions} mayAnswer={!!atHand} />
      ) : (
        report && <ImportReport key={report.id} report={report} />
      )}
      {columnsOf && <Columns report={columnsOf} chosen={isPreview ? atHand?.options : undefined} />}
      {step && <div>{step}</div>}
    </Card>
  );
}
