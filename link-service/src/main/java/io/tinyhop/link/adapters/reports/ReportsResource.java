package io.tinyhop.link.adapters.reports;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Parameters;
import io.tinyhop.events.Notices;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.stores.Transactions;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The link is not looked up here, so that no reply, nor its time, tells whether it exists. */
@Path("/api/reports")
@Access(Access.Rule.ANYONE)
@RunOnVirtualThread
class ReportsResource {
  record NewReport(
      @NotBlank @Size(max = 2000) String shortUrl,
      @NotBlank @Size(max = 2000) String reason,
      @Size(max = 300) @Nullable String contact) {}

  private final Reports reports;
  private final Accounts accounts;
  private final Notices notices;
  private final Transactions transactions;
  private final Limits limits;

  ReportsResource(
      Reports reports,
      Accounts accounts,
      Notices notices,
      Transactions transactions,
      Limits limits) {
    this.reports = reports;
    this.accounts = accounts;
    this.notices = notices;
    this.transactions = transactions;
    this.limits = limits;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public Response report(@NotNull @Valid NewReport request, HttpServerRequest http) {
    limits.take(Limit.REPORT, ClientAddress.of(http), 1);
    var report =
        new Reports.Report(
            new ObjectId(),
            Instant.now(),
            request.shortUrl().strip(),
            request.reason().strip(),
            Parameters.given(request.contact()).orElse(null));
    List<Account> admins = accounts.adminsWithMail();
    transactions.write(
        Duration.ofSeconds(5),
        transaction -> {
          reports.add(transaction, report);
          // A stranger's words go into no mail.
          admins.forEach(
              admin ->
                  notices.add(
                      transaction,
                      admin.id(),
                      "A visitor has reported a link. See Admin, All links."));
        });
    return Response.accepted().build();
  }
}
