package io.tinyhop.link.core;

import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.clicklog.Erasures;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** Erases a link's clicks: its totals and statistics at once, and its log through the worker. */
@Singleton
public class ClickEraser {
  private static final Duration DEADLINE = Duration.ofSeconds(20);

  private final LinkReader reader;
  private final Statistics statistics;
  private final Erasures erasures;
  private final LinkAudit audit;
  private final Transactions transactions;
  private final Clock clock;

  ClickEraser(
      LinkReader reader,
      Statistics statistics,
      Erasures erasures,
      LinkAudit audit,
      Transactions transactions,
      Clock clock) {
    this.reader = reader;
    this.statistics = statistics;
    this.erasures = erasures;
    this.audit = audit;
    this.transactions = transactions;
    this.clock = clock;
  }

  /** Returns the totals that it had. A blocked link's clicks may be evidence, and stay. */
  public ClickCount erase(Actor actor, LinkName name) {
    actor.requireLinkWriter();
    Link link = reader.findEvenIfDeleted(actor, name);
    if (link.blockReasons().byHand()) {
      throw ProblemType.FORBIDDEN.because("An operator has blocked this link.");
    }
    AuditLog.Pending entry = audit.of(actor, Action.CLICKS_ERASED, link, null);
    return transactions.run(
        DEADLINE,
        transaction -> {
          ClickCount had = statistics.erase(transaction, link.id());
          erasures.add(transaction, link.id(), clock.instant());
          audit.record(transaction, List.of(entry));
          return had;
        });
  }
}
