package io.tinyhop.link.core;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.link.parts.changes.ChangePublisher;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.stores.Coalescer;
import io.tinyhop.stores.Transactions;
import io.tinyhop.web.Failures;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Stores changes to links together with their audit entries, and then tells the caches. */
@Singleton
class LinkWriter {
  private static final Duration DEADLINE = Duration.ofSeconds(2);

  private record Addition(Link link, AuditLog.Pending entry) {}

  private final Links links;
  private final LinkAudit audit;
  private final ChangePublisher changes;
  private final Transactions transactions;
  private final Coalescer<Addition, Boolean> inserts =
      Coalescer.pausingBetweenTrips("link-inserts", 4096, this::addAllInTime);

  LinkWriter(Links links, LinkAudit audit, ChangePublisher changes, Transactions transactions) {
    this.links = links;
    this.audit = audit;
    this.changes = changes;
    this.transactions = transactions;
  }

  /** Returns false when its key is taken. Concurrent calls share a transaction. */
  boolean add(Link link, AuditLog.Pending entry) {
    return inserts.submit(new Addition(link, entry)).join();
  }

  /** Throws when the link is no longer as it was read. */
  void change(Link read, Link changed, List<AuditLog.Pending> entries) {
    commit(
        entries,
        transaction -> {
          Overtaken.unless(links.change(transaction, read, changed));
          return List.of(changed);
        });
  }

  /** The work returns the documents that it wrote. */
  void commit(List<AuditLog.Pending> entries, Function<ClientSession, List<Link>> work) {
    changes.tryToPublish(
        transactions.run(
            DEADLINE,
            transaction -> {
              List<Link> written = work.apply(transaction);
              audit.record(transaction, entries);
              return written;
            }));
  }

  /**
   * A transaction that runs out of time takes as long again to abort, and no caller waits for that.
   */
  private List<Boolean> addAllInTime(List<Addition> group) {
    return CompletableFuture.supplyAsync(() -> addAll(group), Thread::startVirtualThread)
        .orTimeout(DEADLINE.plusMillis(300).toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(
            failure -> {
              throw failure instanceof TimeoutException
                  ? Failures.outage("new links were not stored in time")
                  : Failures.problemOf(failure);
            })
        .join();
  }

  private List<Boolean> addAll(List<Addition> group) {
    List<Link> wanted = group.stream().map(Addition::link).toList();
    List<Boolean> added =
        transactions.run(
            DEADLINE,
            transaction -> {
              List<Boolean> fresh = links.addAll(transaction, wanted);
              audit.record(
                  transaction,
                  IntStream.range(0, group.size())
                      .filter(fresh::get)
                      .mapToObj(i -> group.get(i).entry())
                      .toList());
              return fresh;
            });
    changes.tryToAnnounce(wanted, added);
    return added;
  }
}
