package io.tinyhop.link.adapters.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.limits.Paced;
import io.tinyhop.link.core.Actor;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/imports")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class ImportsResource {
  record Started(String id) {}

  record ImportView(
      String id,
      @Nullable String name,
      Instant createdAt,
      String state,
      boolean dryRun,
      @Nullable Long totalRows,
      long rows,
      long imported,
      long unchanged,
      long rejected,
      boolean waitingForBudget,
      List<ImportReport.RowProblem> problems,
      long unlistedProblems,
      List<Meanings.Listed> columns,
      List<ImportReport.Sampled> sample) {
    static ImportView of(ImportReport report) {
      return new ImportView(
          report.id().toHexString(),
          report.name(),
          report.id().getDate().toInstant(),
          report.state(),
          report.dryRun(),
          report.totalRows(),
          report.imported() + report.unchanged() + report.rejected(),
          report.imported(),
          report.unchanged(),
          report.rejected(),
          report.waitingForBudget(),
          report.problems(),
          report.unlisted(),
          requireNonNullElse(report.columns(), List.of()),
          requireNonNullElse(report.sample(), List.of()));
    }
  }

  private final CurrentCaller caller;
  private final Importer importer;
  private final ImportReports reports;
  private final RejectedSheets sheets;

  ImportsResource(
      CurrentCaller caller, Importer importer, ImportReports reports, RejectedSheets sheets) {
    this.sheets = sheets;
    this.caller = caller;
    this.importer = importer;
    this.reports = reports;
  }

  @POST
  @Paced
  @ParameterFamily(ImportOptions.COLUMN)
  @Consumes(MediaType.WILDCARD)
  public Response start(
      HttpServerRequest request,
      @RestQuery @Nullable String name,
      @RestQuery @Nullable String dryRun,
      @RestQuery @Nullable String dateOrder,
      @RestQuery @Nullable String tz,
      @RestQuery @Nullable String charset,
      @RestQuery @Nullable String sheet,
      InputStream file) {
    if (String.valueOf(request.getHeader("Content-Type")).startsWith("multipart/")) {
      throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because(
          "Send the file itself as the body, as curl's --data-binary does.");
    }
    // Only the request itself tells a bare ?dryRun from none.
    var options =
        ImportOptions.parse(
            name,
            dryRun != null ? dryRun : request.getParam("dryRun"),
            dateOrder,
            tz,
            charset,
            sheet,
            request.params());
    String id = importer.begin(Actor.of(caller.get()), options, file).toHexString();
    return Response.accepted(new Started(id)).header("Location", "/api/imports/" + id).build();
  }

  @GET
  public Page<ImportView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    Optional<ObjectId> after = Page.afterId(cursor);
    return Page.of(
        reports.newestOf(caller.get().owner(), after, size + 1).stream()
            .map(ImportView::of)
            .toList(),
        size,
        ImportView::id);
  }

  @GET
  @Path("/{id}")
  public ImportView get(@RestPath String id) {
    return ImportView.of(reportOf(id));
  }

  @GET
  @Path("/{id}/rejected")
  @Produces({"text/csv", MediaType.WILDCARD})
  public Response rejected(@RestPath String id, @RestQuery @Nullable String excel) {
    String csv =
        sheets
            .findByIdOptional(reportOf(id).id())
            .orElseThrow(
                () ->
                    ProblemType.NOT_FOUND.because(
                        "This import has rejected no row, or has not come to its end."))
            .csv();
    return Spreadsheets.download(
        "rejected-rows", Parameters.flag("excel", excel), out -> out.write(csv.getBytes(UTF_8)));
  }

  private ImportReport reportOf(String id) {
    return Optional.of(id)
        .filter(ObjectId::isValid)
        .flatMap(valid -> reports.find(new ObjectId(valid), caller.get().owner()))
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "You have no such import. A report is kept for a week."));
  }
}
