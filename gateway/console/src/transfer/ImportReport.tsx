import type { Schemas } from "../api/client";
import { count, counted } from "../ui/format";
import { usePages } from "../ui/loading";
import { Pager } from "../ui/States";
import { Table } from "../ui/Table";

const PAGE_SIZE = 20;

function Problems({ title, rows }: { title: string; rows: Schemas["Import"]["problems"] }) {
  const pages = usePages(async (cursor) => {
    const end = Number(cursor ?? 0) + PAGE_SIZE;
    return { items: rows.slice(end - PAGE_SIZE, end), next: end < rows.length ? String(end) : null };
  });
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <Table
        rows={pages.data ?? []}
        columns={{ Row: (problem) => problem.row, Reason: (problem) => problem.message }}
      />
      <Pager of={pages} />
    </>
  );
}

export function ImportReport({ report }: { report: Schemas["Import"] }) {
  const { dryRun, problems } = report;
  if (report.state === "failed") {
    return problems
      .filter((problem) => problem.rejected && (problem.row === 0 || report.rows === 0))
      .map(({ row, message }) => (
        <p key={row} class="notice bad" role="alert">
          {row > 0 && `Row ${row}: `}
          {message}
        </p>
      ));
  }
  const totals = {
    [dryRun ? "to import" : "imported"]: report.imported,
    "already here": report.unchanged,
    rejected: report.rejected,
  };
  return (
    <>
      <p class={dryRun ? "soft" : "notice"} role="status">
        {dryRun
          ? `A preview of ${counted(report.rows, "row")}. Nothing has been written yet.`
          : "The import is done."}
      </p>
      <div class="row totals">
        {Object.entries(totals).map(([name, value]) => (
          <p key={name} class="total">
            <b>{count(value)}</b> <span class="soft">{name}</span>
          </p>
        ))}
      </div>
      <Problems title="Rejected rows" rows={problems.filter((problem) => problem.rejected)} />
      <Problems
        title="Rows that come in with a change"
        rows={problems.filter((problem) => !problem.rejected)}
      />
      {report.unlistedProblems > 0 && (
        <p class="soft">{count(report.unlistedProblems)} more are not listed.</p>
      )}
    </>
  );
}
