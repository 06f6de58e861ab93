package io.tinyhop.auth.invitations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.mail.Outbox;
import io.tinyhop.auth.site.Site;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.Secrets;
import io.tinyhop.identity.teams.Invitations;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/teams/{id}/invitations")
@Access(Access.Rule.SESSION)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class TeamInvitationsResource {
  private static final Duration LIFETIME = Duration.ofDays(7);
  private static final int MOST_OPEN = 200;

  record NewInvitation(
      @NotNull @Pattern(regexp = TeamRole.LABELS, message = TeamRole.RULE) String role,
      @Pattern(regexp = Outbox.ADDRESS, message = Outbox.ADDRESS_RULE) @Nullable String email) {}

  record Listed(String id, String role, @Nullable String email, String by, Instant expiresAt) {
    static Listed of(Invitations.Invitation stored) {
      return new Listed(
          stored.id().toHexString(),
          stored.role().label(),
          stored.email(),
          stored.sender(),
          stored.expiresAt());
    }
  }

  record Made(@JsonUnwrapped Listed invitation, String token, String url, boolean mailed) {}

  private final CurrentCaller caller;
  private final Seats seats;
  private final Teams teams;
  private final Invitations invitations;
  private final Transactions transactions;
  private final Outbox outbox;
  private final InvitationMail mail;
  private final Site site;
  private final Limits limits;
  private final RequestAudit audit;

  TeamInvitationsResource(
      CurrentCaller caller,
      Seats seats,
      Teams teams,
      Invitations invitations,
      Transactions transactions,
      Outbox outbox,
      InvitationMail mail,
      Site site,
      Limits limits,
      RequestAudit audit) {
    this.caller = caller;
    this.seats = seats;
    this.teams = teams;
    this.invitations = invitations;
    this.transactions = transactions;
    this.outbox = outbox;
    this.mail = mail;
    this.site = site;
    this.limits = limits;
    this.audit = audit;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<Made> create(@RestPath String id, @NotNull @Valid NewInvitation request) {
    Caller sender = caller.get();
    Teams.Team team = seats.manage(sender, id, TeamRole.OWNER);
    Optional<String> email = Optional.ofNullable(request.email()).map(String::strip);
    boolean mailed = email.isPresent() && outbox.isSetUp();
    if (mailed) {
      limits.take(Limit.MAIL, sender.accountId().toHexString(), 1);
    }
    String token = Secrets.generate();
    var invitation =
        new Invitations.Invitation(
            Secrets.hash(token),
            new ObjectId(),
            team.id(),
            TeamRole.of(request.role()),
            email.orElse(null),
            sender.accountId(),
            sender.username(),
            Instant.now().plus(LIFETIME).truncatedTo(ChronoUnit.MILLIS),
            null);
    transactions.run(
        AccountChanges.DEADLINE,
        transaction -> {
          if (teams.hold(transaction, team.id()).isEmpty()) {
            throw Teams.unknown();
          } else if (!invitations.addWithin(transaction, MOST_OPEN, invitation)) {
            throw ProblemType.CONFLICT.because(
                "A team has at most " + MOST_OPEN + " open invitations. Revoke some first.");
          }
          audit.record(
              transaction,
              team.id(),
              Action.INVITATION_CREATED.on(
                  email.orElse("a link"), "as " + request.role() + ", id " + invitation.id()));
          mail.post(transaction, invitation);
          return invitation;
        });
    String url = site.pageWith("join", token);

    return RestResponse.status(
        RestResponse.Status.CREATED, new Made(Listed.of(invitation), token, url, mailed));
  }

  @GET
  public Page<Listed> list(@RestPath String id) {
    return new Page<>(
        invitations.to(seats.manage(caller.get(), id, TeamRole.OWNER).id()).stream()
            .map(Listed::of)
            .toList(),
        null);
  }

  @DELETE
  @Path("/{invitation}")
  public void revoke(@RestPath String id, @RestPath String invitation) {
    Teams.Team team = seats.manage(caller.get(), id, TeamRole.OWNER);
    transactions.run(
        AccountChanges.DEADLINE,
        transaction -> {
          if (!ObjectId.isValid(invitation)
              || !invitations.remove(transaction, team.id(), new ObjectId(invitation))) {
            throw ProblemType.NOT_FOUND.because("The team has no open invitation with this id.");
          }
          audit.record(
              transaction,
              team.id(),
              Action.INVITATION_REVOKED.on("an invitation", "id " + invitation));
          return team;
        });
  }
}
