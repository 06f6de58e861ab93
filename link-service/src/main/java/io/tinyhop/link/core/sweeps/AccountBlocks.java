package io.tinyhop.link.core.sweeps;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.link.core.LinkUpkeep;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkScan;
import io.tinyhop.links.Links;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Makes an account's links follow its block, or the lifting of it. */
@Singleton
class AccountBlocks {
  /** Longer than a caller is remembered, and then takes to write a link. */
  private static final Duration UNDER_WAY = Duration.ofSeconds(30);

  private static final int GROUP = 256;

  private final Accounts accounts;
  private final Links links;
  private final LinkUpkeep upkeep;
  private final Shutdown shutdown;
  private final Clock clock;

  AccountBlocks(Accounts accounts, Links links, LinkUpkeep upkeep, Shutdown shutdown, Clock clock) {
    this.accounts = accounts;
    this.links = links;
    this.upkeep = upkeep;
    this.shutdown = shutdown;
    this.clock = clock;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void sweep() {
    for (Account account : accounts.withUnsettledLinks()) {
      boolean quiet =
          clock
              .instant()
              .isAfter(Objects.requireNonNull(account.linksUnsettledSince()).plus(UNDER_WAY));
      if (follow(account) && quiet) {
        accounts.settleLinks(account);
      }
    }
  }

  /** Returns true when it looked at all the links, and found none to change. */
  private boolean follow(Account account) {
    boolean blocked = account.areLinksBlocked();
    var scan =
        new LinkScan(
            links,
            new LinkQuery(
                account.id(),
                null,
                null,
                List.of(),
                blocked
                    ? LinkQuery.State.NOT_BLOCKED_BY_ACCOUNT
                    : LinkQuery.State.BLOCKED_BY_ACCOUNT,
                clock.instant()),
            Optional.empty());
    boolean clean = true;
    while (!scan.isDone() && !shutdown.hasBegun()) {
      List<Link> behind = scan.next(GROUP);
      if (!behind.isEmpty()) {
        // Read after the links, so that this cannot undo what a later block or lifting did to them.
        if (accounts
            .named(account.username(), account.id())
            .filter(now -> now.areLinksBlocked() == blocked)
            .isEmpty()) {
          return false;
        }
        clean = false;
        upkeep.blockForAccount(behind, blocked);
      }
    }
    return clean && scan.isDone();
  }
}
