package io.tinyhop.link.adapters.teams;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.events.SharedPages;
import io.tinyhop.events.Webhooks;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Sessions;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.service.problems.ProblemType;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** All that a person has, for the admin who sees them out. */
@Path("/api/admin/users/{username}/holdings")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class HoldingsResource {
  private static final int MOST = 1000;

  record Seat(String id, String name, String role, boolean onlyOwner) {}

  /** With a team, it is the team's, and the person made it. */
  record Held(String name, @Nullable String teamName) {}

  record Holdings(
      long links,
      List<Seat> teams,
      List<Held> keys,
      List<Held> webhooks,
      List<Held> shares,
      long sessions) {}

  private final Accounts accounts;
  private final Teams teams;
  private final Memberships memberships;
  private final ApiKeys keys;
  private final Webhooks webhooks;
  private final SharedPages pages;
  private final Sessions sessions;
  private final LinkLookups links;

  HoldingsResource(
      Accounts accounts,
      Teams teams,
      Memberships memberships,
      ApiKeys keys,
      Webhooks webhooks,
      SharedPages pages,
      Sessions sessions,
      LinkLookups links) {
    this.accounts = accounts;
    this.teams = teams;
    this.memberships = memberships;
    this.keys = keys;
    this.webhooks = webhooks;
    this.pages = pages;
    this.sessions = sessions;
    this.links = links;
  }

  @GET
  public Holdings read(@RestPath String username) {
    Account account =
        accounts
            .named(username)
            .orElseThrow(() -> ProblemType.NOT_FOUND.because("No account has this username."));
    List<Memberships.Membership> seats =
        memberships.ofAccount(account.id(), Optional.empty(), MOST);
    Map<ObjectId, String> names =
        teams.namesOf(seats.stream().map(Memberships.Membership::team).toList());
    return new Holdings(
        links.countOwnedBy(account.id()),
        seats.stream()
            .map(
                seat ->
                    new Seat(
                        seat.team().toHexString(),
                        names.getOrDefault(seat.team(), ""),
                        seat.role().label(),
                        memberships.isOnlyOwner(seat)))
            .toList(),
        held(keys.madeBy(account, MOST), ApiKeys.ApiKey::accountId, ApiKeys.ApiKey::name),
        // The rest of a webhook's address can be a secret.
        held(
            webhooks.madeBy(account.id(), MOST),
            Webhooks.Webhook::owner,
            webhook -> Destination.hostOf(webhook.url()).orElse("")),
        held(
            pages.madeBy(account.id(), MOST),
            SharedPages.SharedPage::owner,
            page ->
                page.tag() != null
                    ? "the tag " + page.tag()
                    : LinkKeys.codeOf(Objects.requireNonNull(page.linkKey()))),
        sessions.countOf(account));
  }

  private <T> List<Held> held(
      List<T> things, Function<T, ObjectId> owner, Function<T, String> name) {
    Map<ObjectId, String> names = teams.namesOf(things.stream().map(owner).distinct().toList());
    return things.stream()
        .map(thing -> new Held(name.apply(thing), names.get(owner.apply(thing))))
        .toList();
  }
}
