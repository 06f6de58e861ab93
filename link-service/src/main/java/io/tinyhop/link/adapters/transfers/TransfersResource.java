package io.tinyhop.link.adapters.transfers;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.handover.Handovers;
import io.tinyhop.api.handover.Recipient;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Transfers;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/transfers")
@Access(Access.Rule.ACCOUNT)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class TransfersResource {
  record Request(
      @NotNull Recipient to,
      @Size(min = 1, max = 1000, message = "must be 1 to 1,000")
          @Nullable List<@NotNull @Size(max = 2000) String> codes,
      @Nullable Boolean all) {}

  record TransferView(String id, String state, long moved) {}

  private final CurrentCaller caller;
  private final Seats seats;
  private final Handovers handovers;
  private final Transfers transfers;
  private final TransferStarts starts;

  TransfersResource(
      CurrentCaller caller,
      Seats seats,
      Handovers handovers,
      Transfers transfers,
      TransferStarts starts) {
    this.starts = starts;
    this.caller = caller;
    this.seats = seats;
    this.handovers = handovers;
    this.transfers = transfers;
  }

  @POST
  @ForTeams(writes = TeamRole.OWNER)
  @Consumes(MediaType.APPLICATION_JSON)
  public Response start(@RestQuery @Nullable String domain, @NotNull @Valid Request request) {
    List<String> codes = request.codes();
    if ((codes == null) != Boolean.TRUE.equals(request.all())) {
      throw Problem.invalid("codes", "must be given unless \"all\" is true, and not with it");
    }
    Caller giver = caller.get();
    if (giver.seat() != null) {
      seats.takeAfresh(giver, giver.owner(), TeamRole.OWNER);
    }
    return starts.start(
        giver.owner(),
        handovers.heirOf("to", request.to(), false),
        codes == null ? null : starts.keysOf(codes, domain, giver.owner()));
  }

  @GET
  @Path("/{id}")
  @ForTeams
  public TransferView read(@RestPath String id) {
    Caller asker = caller.get();
    return Optional.of(id)
        .filter(ObjectId::isValid)
        .flatMap(valid -> transfers.findByIdOptional(new ObjectId(valid)))
        .filter(
            transfer ->
                transfer.startedBy().equals(asker.accountId())
                    || List.of(transfer.from(), transfer.to()).contains(asker.owner()))
        .map(
            transfer ->
                new TransferView(
                    id, transfer.endedAt() == null ? "running" : "done", transfer.moved()))
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "You have no such transfer. A report is kept for a week."));
  }
}
