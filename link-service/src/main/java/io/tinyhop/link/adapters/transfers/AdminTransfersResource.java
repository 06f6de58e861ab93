package io.tinyhop.link.adapters.transfers;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.handover.Handovers;
import io.tinyhop.api.handover.Recipient;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/admin/users/{username}/transfers")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminTransfersResource {
  record Request(@NotNull Recipient to) {}

  private final TransferStarts starts;
  private final Accounts accounts;
  private final Handovers handovers;

  AdminTransfersResource(TransferStarts starts, Accounts accounts, Handovers handovers) {
    this.starts = starts;
    this.accounts = accounts;
    this.handovers = handovers;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public Response start(@RestPath String username, @NotNull @Valid Request request) {
    Account source =
        accounts
            .named(username)
            .orElseThrow(() -> ProblemType.NOT_FOUND.because("No account has this username."));
    return starts.start(source.id(), handovers.heirOf("to", request.to(), true), null);
  }
}
