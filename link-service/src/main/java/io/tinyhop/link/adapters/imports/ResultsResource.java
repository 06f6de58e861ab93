package io.tinyhop.link.adapters.imports;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.types.ObjectId;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The user's own table with its short links, for a mail merge. */
@Path("/api/imports/{id}/result")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@RunOnVirtualThread
class ResultsResource {
  private static final String XLSX =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
  private static final int LONGEST_CELL = 32_767;

  private final CurrentCaller caller;
  private final ImportReports reports;
  private final ResultSheets sheets;

  ResultsResource(CurrentCaller caller, ImportReports reports, ResultSheets sheets) {
    this.caller = caller;
    this.reports = reports;
    this.sheets = sheets;
  }

  @GET
  @Produces({"text/csv", MediaType.WILDCARD})
  public Response read(
      @RestPath String id, @RestQuery @Nullable String format, @RestQuery @Nullable String excel) {
    ImportReport report = reports.get(id, caller.get().owner());
    String wanted = Parameters.given(format).orElse("csv").toLowerCase(Locale.ROOT);
    if (!wanted.matches("csv|xlsx")) {
      throw Problem.invalid("format", "must be csv or xlsx");
    } else if (!report.state().equals(ImportReport.DONE) || !sheets.has(report.id())) {
      throw ProblemType.CONFLICT.because(
          "Only an import of links that is done, and was no dry run, has a result.");
    } else if (wanted.equals("csv")) {
      return Spreadsheets.download(
          "short-links", Parameters.flag("excel", excel), out -> writeCsv(report.id(), out));
    } else if (requireNonNullElse(report.totalRows(), 0L) >= Worksheet.MAX_ROWS) {
      throw Problem.invalid("format", "must be csv for more rows than a sheet can have");
    }
    StreamingOutput workbook = out -> writeWorkbook(report.id(), out);
    return Response.ok(workbook, XLSX)
        .header("Content-Disposition", "attachment; filename=\"short-links.xlsx\"")
        .build();
  }

  /** Neither writer is closed on a failure, which would pass half a file off as whole. */
  private void writeCsv(ObjectId id, OutputStream out) throws IOException {
    CsvWriter csv = Spreadsheets.writerOn(out);
    sheets.forEachRow(id, row -> csv.writeRecord(row.stream().map(Formulas::disarmed).toList()));
    csv.flush();
  }

  /**
   * Every cell is text, and is written in its place: a table of shared texts would grow in memory.
   */
  private void writeWorkbook(ObjectId id, OutputStream out) throws IOException {
    var book = new Workbook(out, "Tinyhop", null);
    Worksheet sheet = book.newWorksheet("Links");
    var rows = new AtomicInteger();
    sheets.forEachRow(
        id,
        cells -> {
          int row = rows.getAndIncrement();
          for (int column = 0; column < cells.size(); column++) {
            sheet.inlineString(row, column, LabelRules.cut(cells.get(column), LONGEST_CELL));
          }
          try {
            sheet.flush();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    book.finish();
  }
}
