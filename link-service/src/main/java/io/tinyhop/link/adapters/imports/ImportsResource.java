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
import io.tinyhop.link.adapters.imports.pull.Peer;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.limits.Paced;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.outbound.Outbound;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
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
      long skipped,
      long withoutOwner,
      long visits,
      long totalVisits,
      long readVisits,
      long fetched,
      List<Questions.Question> questions,
      boolean waitingForBudget,
      List<ImportReport.RowProblem> problems,
      long unlistedProblems,
      List<Meanings.Listed> columns,
      List<ImportReport.Sampled> sample) {
    static ImportView of(ImportReport report) {
      ImportReport.Extras extras = requireNonNullElse(report.extras(), ImportReport.Extras.NONE);
      return new ImportView(
          report.id().toHexString(),
          report.name(),
          report.id().getDate().toInstant(),
          report.state(),
          report.dryRun(),
          report.totalRows(),
          report.imported() + report.unchanged() + report.rejected() + extras.skipped(),
          report.imported(),
          report.unchanged(),
          report.rejected(),
          extras.skipped(),
          extras.withoutOwner(),
          extras.visits(),
          extras.totalVisits(),
          extras.readVisits(),
          extras.fetched(),
          extras.questions(),
          report.waitingForBudget(),
          report.problems(),
          report.unlisted(),
          requireNonNullElse(report.columns(), List.<Meanings.Listed>of()).stream()
              .map(
                  column ->
                      new Meanings.Listed(
                          column.name(),
                          column.field(),
                          requireNonNullElse(column.samples(), List.of())))
              .toList(),
          requireNonNullElse(report.sample(), List.of()));
    }
  }

  record Pull(@Nullable String source, @Nullable String url, @Nullable String key) {
    @Override
    public String toString() {
      return "Pull"; // Its fields include a key.
    }
  }

  private final LinkAddresses addresses;
  private final Outbound outbound;
  private final CurrentCaller caller;
  private final Importer importer;
  private final ImportReports reports;
  private final RejectedSheets sheets;

  ImportsResource(
      CurrentCaller caller,
      Importer importer,
      ImportReports reports,
      RejectedSheets sheets,
      LinkAddresses addresses,
      Outbound outbound) {
    this.addresses = addresses;
    this.outbound = outbound;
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
      HttpServerRequest request, @BeanParam ImportOptions.Query query, InputStream file) {
    if (String.valueOf(request.getHeader("Content-Type")).startsWith("multipart/")) {
      throw ProblemType.UNSUPPORTED_MEDIA_TYPE.because(
          "Send the file itself as the body, as curl's --data-binary does.");
    }
    return started(
        importer.begin(
            Actor.of(caller.get()), ImportOptions.parse(query, request.params(), addresses), file));
  }

  @POST
  @Path("/pull")
  @ParameterFamily(ImportOptions.COLUMN)
  @Consumes(MediaType.APPLICATION_JSON)
  public Response pull(
      HttpServerRequest request, @BeanParam ImportOptions.Query query, @NotNull Pull from) {
    Peer peer = Peer.of(from.source(), from.url(), from.key(), outbound);
    query.name = Parameters.given(query.name).orElse(peer.name());
    return started(
        importer.begin(
            Actor.of(caller.get()), ImportOptions.parse(query, request.params(), addresses), peer));
  }

  private static Response started(ObjectId started) {
    String id = started.toHexString();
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
    return reports.get(id, caller.get().owner());
  }
}
