package io.tinyhop.link.core;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.link.parts.changes.ChangePublisher;
import io.tinyhop.link.parts.moderation.BlockedHosts;
import io.tinyhop.link.parts.moderation.BlockedHosts.BlockedHost;
import io.tinyhop.link.parts.moderation.HostNames;
import io.tinyhop.link.parts.moderation.RecentHostList;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkScan;
import io.tinyhop.links.LinkSearch;
import io.tinyhop.links.Links;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Blocks hosts and lifts their blocks. The links to a host follow at once as far as a request has
 * time, and by a sweep for the rest, so that neither a restart nor a write under way leaves one
 * out.
 */
@Singleton
public class HostBlocker {
  private static final Duration IN_REQUEST = Duration.ofSeconds(3);

  /** Longer than a create or an edit can take from its check of the host to its write. */
  private static final Duration UNDER_WAY = Duration.ofSeconds(30);

  private static final Duration DEADLINE = Duration.ofSeconds(2);
  private static final int GROUP = 256;

  private final BlockedHosts hosts;
  private final Links links;
  private final ChangePublisher changes;
  private final Transactions transactions;
  private final AuditLog audit;
  private final Shutdown shutdown;
  private final Clock clock;

  HostBlocker(
      BlockedHosts hosts,
      Links links,
      ChangePublisher changes,
      Transactions transactions,
      AuditLog audit,
      Shutdown shutdown,
      Clock clock) {
    this.hosts = hosts;
    this.links = links;
    this.changes = changes;
    this.transactions = transactions;
    this.audit = audit;
    this.shutdown = shutdown;
    this.clock = clock;
  }

  public BlockedHost block(Actor admin, String host) throws InterruptedException {
    admin.requireAdmin();
    if (HostNames.isPublicSuffix(host) && !isWholeHostOfALink(host)) {
      throw Problem.invalid(
          "host",
          "is a public suffix, under which anyone can register a name. Block a name under it, such as example."
              + host);
    }
    var blocked = new BlockedHost(host, clock.instant(), true, false);
    transactions.write(
        DEADLINE,
        transaction -> {
          hosts.block(transaction, blocked);
          audit.record(transaction, Author.of(admin.caller()), null, Action.HOST_BLOCKED.on(host));
        });
    Thread.sleep(RecentHostList.LIFETIME);
    followInRequest(blocked);
    return blocked;
  }

  public void lift(Actor admin, String host) {
    admin.requireAdmin();
    var lifted = new BlockedHost(host, clock.instant(), true, true);
    transactions.write(
        DEADLINE,
        transaction -> {
          if (!hosts.lift(transaction, lifted)) {
            throw ProblemType.NOT_FOUND.because("This host is not blocked.");
          }
          audit.record(
              transaction, Author.of(admin.caller()), null, Action.HOST_UNBLOCKED.on(host));
        });
    followInRequest(lifted);
  }

  @Scheduled(every = "3s", concurrentExecution = SKIP)
  @OutlastsOutages
  void sweep() {
    for (BlockedHost host : hosts.unsettled()) {
      boolean quiet = clock.instant().isAfter(host.blockedAt().plus(UNDER_WAY));
      if (follow(host, () -> !shutdown.hasBegun()) && quiet) {
        hosts.settle(host);
      }
    }
  }

  private void followInRequest(BlockedHost host) {
    follow(host, () -> clock.instant().isBefore(host.blockedAt().plus(IN_REQUEST)));
  }

  /** Returns true when it looked at all the host's links, and found none to change. */
  private boolean follow(BlockedHost host, BooleanSupplier mayGoOn) {
    LinkSearch search =
        scan(
            host.host(),
            host.isInForce()
                ? LinkQuery.State.NOT_BLOCKED_BY_SITE
                : LinkQuery.State.BLOCKED_BY_SITE);
    boolean clean = true;
    while (!search.isDone() && mayGoOn.getAsBoolean()) {
      List<Link> behind = search.next(GROUP);
      if (behind.isEmpty()) {
        continue;
      } else if (!host.equals(hosts.findById(host.host()))) {
        // Read after the links, so that this cannot undo what a later block or lifting did to them.
        return false;
      }
      clean = false;
      changes.applyAll(
          behind,
          link ->
              link.blockedFor(
                  link.blockReasons().withHost(host.host(), host.isInForce()), clock.instant()));
    }
    return clean && search.isDone();
  }

  /**
   * One word never stands for the names under it, so a link that it finds leads to that very host.
   */
  private boolean isWholeHostOfALink(String host) {
    return !host.contains(".") && !scan(host, LinkQuery.State.ANY).next(1).isEmpty();
  }

  private LinkSearch scan(String host, LinkQuery.State state) {
    return new LinkScan(
        links,
        new LinkQuery(null, null, host, List.of(), state, clock.instant()),
        Optional.empty());
  }
}
