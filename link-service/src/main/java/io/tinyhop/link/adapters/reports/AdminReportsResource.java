package io.tinyhop.link.adapters.reports;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkModerator;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.moderation.Reports;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/reports")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminReportsResource {
  private static final int LARGEST_PAGE = 100;

  record Reported(
      String id, String code, String domain, String url, boolean blocked, boolean deleted) {}

  /** {@code link} is the one that the address reaches now, if any. */
  record ReportView(
      String id,
      Instant createdAt,
      String shortUrl,
      String reason,
      @Nullable String contact,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Reported link) {}

  private final CurrentCaller caller;
  private final Reports reports;
  private final LinkModerator moderator;
  private final LinkAddresses addresses;
  private final Transactions transactions;
  private final RequestAudit audit;

  AdminReportsResource(
      CurrentCaller caller,
      Reports reports,
      LinkModerator moderator,
      LinkAddresses addresses,
      Transactions transactions,
      RequestAudit audit) {
    this.caller = caller;
    this.reports = reports;
    this.moderator = moderator;
    this.addresses = addresses;
    this.transactions = transactions;
    this.audit = audit;
  }

  @GET
  public Page<ReportView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Math.min(Page.size(limit), LARGEST_PAGE);
    return Page.of(
            reports.newest(Page.afterId(cursor), size + 1),
            size,
            report -> report.id().toHexString())
        .as(found -> found.stream().map(this::viewOf).toList());
  }

  @DELETE
  @Path("/{id}")
  public void dismiss(@RestPath String id) {
    transactions.write(
        Duration.ofSeconds(5),
        transaction -> {
          if (!ObjectId.isValid(id) || !reports.remove(transaction, new ObjectId(id))) {
            throw ProblemType.NOT_FOUND.because("There is no such report.");
          }
          audit.record(transaction, null, Action.REPORT_DISMISSED.on("a report", "id " + id));
        });
  }

  private ReportView viewOf(Reports.Report report) {
    return new ReportView(
        report.id().toHexString(),
        report.createdAt(),
        report.shortUrl(),
        report.reason(),
        report.contact(),
        moderator
            .reachedBy(Actor.of(caller.get()), report.shortUrl())
            .map(
                link ->
                    new Reported(
                        link.id().toHexString(),
                        link.code(),
                        addresses.hostOf(link),
                        link.terms().url(),
                        link.blocked(),
                        link.deleted()))
            .orElse(null));
  }
}
