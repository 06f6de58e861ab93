import { useState } from "preact/hooks";
import { addressOf, type Schemas } from "../api/client";
import { count, counted } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Table } from "../ui/Table";
import { plainly } from "../ui/words";

const PAGE_SIZE = 20;

type Problem = Schemas["ImportProblem"];

function Problems({ title, rows }: { title: string; rows: Problem[] }) {
  const [number, setNumber] = useState(1);
  const end = number * PAGE_SIZE;
  const pages = {
    number,
    previous: number > 1 ? () => setNumber(number - 1) : undefined,
    next: end < rows.length ? () => setNumber(number + 1) : undefined,
  };
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <Table
        rows={rows.slice(end - PAGE_SIZE, end)}
        columns={{
          Row: (problem) => problem.row,
          ...(rows.some((problem) => problem.cells) && {
            "Its cells": (problem: Problem) => (
              <span class="clamp">{problem.cells?.filter(Boolean).join(" · ")}</span>
            ),
          }),
          Reason: (problem) => plainly(problem.message),
        }}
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
          {plainly(message)}
        </p>
      ));
  }
  const totals = {
    [dryRun ? "to import" : "imported"]: report.imported,
    "already here": report.unchanged,
    rejected: report.rejected,
    ...(report.skipped && { skipped: report.skipped }),
    ...(report.totalVisits && { "past visits": report.visits ?? 0 }),
    ...(report.withoutOwner && { "whose owner has no account": report.withoutOwner }),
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
      {problems
        .filter(({ row }) => row === 0)
        .map(({ message }) => (
          <p key={message} class="notice">
            {plainly(message)}
          </p>
        ))}
      {!dryRun && report.rows > 0 && (
        <div class="row">
          {Object.entries({ xlsx: "Excel", csv: "CSV" }).map(([format, name]) => (
            <a
              key={format}
              class="button"
              download
              href={addressOf("/api/imports/{id}/result", { id: report.id, format, excel: "true" })}
            >
              Your table with short links ({name})
            </a>
          ))}
        </div>
      )}
      <Problems title="Rejected rows" rows={problems.filter((problem) => problem.rejected)} />
      {report.rejected > 0 && (
        <div>
          <a
            class="button"
            download
            href={addressOf("/api/imports/{id}/rejected", { id: report.id, excel: "true" })}
          >
            Download the rejected rows
          </a>
        </div>
      )}
      <Problems title="Rows that are no links" rows={problems.filter((problem) => problem.skipped)} />
      <Problems
        title="Rows that come in with a change"
        rows={problems.filter((problem) => problem.row > 0 && !problem.rejected && !problem.skipped)}
      />
      {report.unlistedProblems > 0 && (
        <p class="soft">{count(report.unlistedProblems)} more are not listed.</p>
      )}
    </>
  );
}
