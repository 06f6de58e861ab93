package io.tinyhop.auth.keys;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.accounts.AccountFields;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.Secrets;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.Problem;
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
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/keys")
@Access(Access.Rule.SESSION)
@ForTeams(reads = TeamRole.OWNER, writes = TeamRole.OWNER)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class KeysResource {

  record NewKey(
      @NotNull @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE) String name,
      @NotNull @Pattern(regexp = "read|write|admin", message = "must be read, write or admin")
          String scope,
      @Nullable Instant expiresAt,
      @Nullable String team) {}

  record KeyView(
      String id,
      String name,
      String scope,
      Instant createdAt,
      @Nullable Instant expiresAt,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String team,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String madeBy,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String key) {

    static KeyView of(ApiKeys.ApiKey stored, @Nullable String secret) {
      return new KeyView(
          stored.id().toHexString(),
          stored.name(),
          stored.scope(),
          stored.createdAt(),
          stored.expiresAt(),
          stored.teamKeyMaker() == null ? null : stored.accountId().toHexString(),
          stored.teamKeyMaker(),
          secret);
    }
  }

  private final RequestAudit audit;
  private final Transactions transactions;
  private final Teams teams;
  private final Seats seats;

  private final CurrentCaller caller;
  private final ApiKeys keys;
  private final AccountChanges changes;

  KeysResource(
      CurrentCaller caller,
      ApiKeys keys,
      AccountChanges changes,
      Seats seats,
      Teams teams,
      Transactions transactions,
      RequestAudit audit) {
    this.audit = audit;
    this.transactions = transactions;
    this.teams = teams;
    this.seats = seats;
    this.changes = changes;
    this.caller = caller;
    this.keys = keys;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<KeyView> create(@NotNull @Valid NewKey request) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    if (request.expiresAt() != null && !request.expiresAt().isAfter(now)) {
      throw Problem.invalid("expiresAt", "must be in the future");
    }
    Caller maker =
        request.team() == null
            ? caller.get()
            : seats.takeAfresh(caller.get(), Teams.idOf(request.team()), TeamRole.OWNER);
    boolean ofTeam = maker.seat() != null;
    boolean isAdmins = request.scope().equals("admin");
    if (isAdmins && (ofTeam || !maker.actsAsAdmin())) {
      throw Problem.invalid("scope", "can be admin only for an admin's own key");
    }
    String secret = ApiKeys.PREFIX + Secrets.generate();
    var key =
        new ApiKeys.ApiKey(
            Secrets.hash(secret),
            new ObjectId(),
            ofTeam ? "" : Account.keyOf(maker.username()),
            maker.owner(),
            request.name().strip(),
            !request.scope().equals("read"),
            now,
            request.expiresAt(),
            ofTeam ? maker.username() : null,
            isAdmins ? true : null);
    store(maker, key);
    return RestResponse.status(RestResponse.Status.CREATED, KeyView.of(key, secret));
  }

  @GET
  public Page<KeyView> list(@RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    Optional<ObjectId> after = Page.afterId(cursor);
    return Page.of(
            keys.newestOf(caller.get().owner(), after, size + 1),
            size,
            key -> key.id().toHexString())
        .as(found -> found.stream().map(key -> KeyView.of(key, null)).toList());
  }

  @DELETE
  @Path("/{id}")
  public void revoke(@RestPath String id) {
    transactions.write(
        AccountChanges.DEADLINE,
        transaction -> {
          ApiKeys.ApiKey key =
              Optional.of(id)
                  .filter(ObjectId::isValid)
                  .flatMap(
                      valid -> keys.revoke(transaction, caller.get().owner(), new ObjectId(valid)))
                  .orElseThrow(
                      () -> ProblemType.NOT_FOUND.because("You have no key with this id."));
          audit.record(
              transaction, key.accountId(), Action.KEY_REVOKED.on(key.name(), "id " + key.id()));
        });
  }

  private void store(Caller maker, ApiKeys.ApiKey key) {
    transactions.run(
        AccountChanges.DEADLINE,
        transaction -> {
          changes.requireStillSignedIn(transaction, maker);
          if (maker.seat() != null && teams.hold(transaction, maker.owner()).isEmpty()) {
            throw Teams.unknown();
          } else if (!keys.addWithin(transaction, key)) {
            throw ProblemType.CONFLICT.because(
                "An account or a team holds at most " + ApiKeys.MOST + " keys. Revoke one first.");
          }
          audit.record(
              transaction,
              maker.owner(),
              Action.KEY_CREATED.on(key.name(), key.scope() + ", id " + key.id()));
          return key;
        });
  }
}
