package io.tinyhop.link.core;

import io.tinyhop.audit.Action;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.moderation.HostNames;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.Scope;
import io.tinyhop.link.parts.search.SearchRequest;
import io.tinyhop.links.BlockReasons;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.faulttolerance.Retry;

/** What an admin can do with everyone's links. */
@Singleton
public class LinkModerator {

  private final Teams teams;
  private final LinkAudit audit;
  private final LinkNames names;
  private final LinkAddresses addresses;
  private final LinkFinder finder;
  private final Accounts accounts;
  private final LinkWriter writer;
  private final HostRule hosts;
  private final Clock clock;

  LinkModerator(
      LinkNames names,
      LinkAddresses addresses,
      LinkFinder finder,
      Accounts accounts,
      LinkWriter writer,
      HostRule hosts,
      Clock clock,
      LinkAudit audit,
      Teams teams) {
    this.teams = teams;
    this.audit = audit;
    this.names = names;
    this.addresses = addresses;
    this.finder = finder;
    this.accounts = accounts;
    this.writer = writer;
    this.hosts = hosts;
    this.clock = clock;
  }

  /**
   * With no domain in the request, a code is looked for on all of them. A whole short URL finds the
   * link that a visit to it would reach.
   */
  public LinkFinder.Found search(
      Actor admin,
      SearchRequest request,
      Optional<String> username,
      Optional<String> code,
      Optional<String> host) {
    admin.requireAdmin();
    return finder.find(
        request,
        new Scope(
            username.map(this::ownerNamed).orElse(null),
            code.map(this::keysNamedBy).orElse(null),
            host.map(HostNames::siteOf).orElse(null)));
  }

  /** A deleted link counts too, or its owner could bring it back by creating it again. */
  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  public Link setBlock(Actor admin, LinkName name, boolean blocked) {
    admin.requireAdmin();
    Link read =
        names
            .find(addresses.keyOf(name.code(), name.domain()))
            .filter(link -> link.claim() == null)
            .orElseThrow(() -> ProblemType.NOT_FOUND.because("No link has this code."));
    if (read.blockReasons().byHand() == blocked) {
      return read;
    }
    Instant now = clock.instant();
    // The hosts are asked, as their sweep may not have reached this link yet.
    Link changed =
        (read.deleted() ? read.asDeleted(now) : read)
            .blockedFor(
                new BlockReasons(
                    blocked, hosts.blockedAmong(read.sites()), read.blockReasons().byAccount()),
                now);
    writer.change(
        read,
        changed,
        List.of(
            audit.of(admin, blocked ? Action.LINK_BLOCKED : Action.LINK_UNBLOCKED, changed, null)));
    return changed;
  }

  /** The link that a visit to a short URL would reach. */
  public Optional<Link> reachedBy(Actor admin, String shortUrl) {
    admin.requireAdmin();
    return addresses.keyOfShortUrl(shortUrl).flatMap(names::reachedAt);
  }

  private List<String> keysNamedBy(String given) {
    return addresses
        .keyOfShortUrl(given)
        .map(key -> names.reachedAt(key).map(Link::key).stream().toList())
        .orElseGet(() -> names.storedKeysOf(addresses.keysOnEveryDomain(given)));
  }

  /** By a username, or a team's id. */
  private ObjectId ownerNamed(String name) {
    return accounts
        .named(name)
        .map(Account::id)
        .or(
            () ->
                Optional.of(name)
                    .filter(ObjectId::isValid)
                    .flatMap(id -> teams.findByIdOptional(new ObjectId(id)))
                    .map(Teams.Team::id))
        .orElseThrow(() -> Problem.invalid("owner", "has no account here"));
  }
}
