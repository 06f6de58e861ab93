package io.tinyhop.link.core;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.domains.Domains;
import io.tinyhop.events.SharedPages;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.link.parts.changes.ChangePublisher;
import io.tinyhop.links.DomainLinks;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.Links;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;

/** Changes to many links that follow from a change to their owner or their domain. */
@Singleton
public class LinkUpkeep {
  private final Links links;
  private final LinkNames names;
  private final DeletedCodes deletedCodes;
  private final SharedPages pages;
  private final ChangePublisher changes;
  private final Transactions transactions;
  private final Accounts accounts;
  private final Clock clock;

  LinkUpkeep(
      Links links,
      LinkNames names,
      DeletedCodes deletedCodes,
      SharedPages pages,
      ChangePublisher changes,
      Transactions transactions,
      Accounts accounts,
      Clock clock) {
    this.accounts = accounts;
    this.links = links;
    this.names = names;
    this.deletedCodes = deletedCodes;
    this.pages = pages;
    this.changes = changes;
    this.transactions = transactions;
    this.clock = clock;
  }

  /**
   * Ends their shared pages too. A link that is no longer as it was read stays, and {@code tally}
   * learns in the same transaction how many moved.
   */
  public void handOver(List<Link> batch, ObjectId to, ObjIntConsumer<ClientSession> tally) {
    Instant now = clock.instant();
    Set<ObjectId> blocked =
        accounts.withIds(List.of(batch.getFirst().owner(), to)).stream()
            .filter(Account::areLinksBlocked)
            .map(Account::id)
            .collect(Collectors.toSet());
    transactions.write(
        Duration.ofSeconds(8),
        transaction -> {
          tally.accept(
              transaction,
              links.changeAll(
                  transaction,
                  batch,
                  link ->
                      link.movedTo(to, blocked.contains(link.owner()), blocked.contains(to), now)));
          pages.removeOf(transaction, batch.stream().map(Link::id).toList());
        });
    changes.publishStored(batch);
  }

  public void blockForAccount(List<Link> batch, boolean blocked) {
    Instant now = clock.instant();
    changes.applyAll(batch, link -> link.blockedFor(link.blockReasons().withAccount(blocked), now));
  }

  public void erase(List<Link> batch) {
    Instant now = clock.instant();
    changes.applyAll(batch, link -> link.erased(now));
  }

  /**
   * Makes each code of some links lead to its link, on a domain that is to be set up so. A live
   * link comes before a deleted one, which then gets another code.
   */
  public void claimKeys(Domains.Domain domain, List<DomainLinks.Naming> batch) {
    Instant now = clock.instant();
    Map<String, DomainLinks.Naming> wanted = new HashMap<>();
    for (DomainLinks.Naming link : batch) {
      link.codes().stream()
          .map(code -> LinkKeys.of(domain, code))
          .filter(key -> !key.equals(link.key()))
          .forEach(key -> wanted.merge(key, link, (one, other) -> one.deleted() ? other : one));
    }
    Map<String, DomainLinks.Naming> free = new HashMap<>(wanted);
    names.forEach(
        wanted.keySet(),
        (key, holder) -> {
          DomainLinks.Naming link = requireNonNull(free.remove(key));
          Link document = holder.deleted() && !link.deleted() ? links.findById(key) : null;
          if (document != null && names.behind(document).equals(holder)) {
            deletedCodes.tryToTake(
                document, holder, link.claimOn(key, now).takingCodeOf(document, now));
          }
        });
    changes.addAll(
        free.entrySet().stream().map(key -> key.getValue().claimOn(key.getKey(), now)).toList());
    links.forEachWithKey(
        batch.stream().filter(DomainLinks.Naming::deleted).map(DomainLinks.Naming::key).toList(),
        link -> {
          List<String> codesLeft =
              link.isRestorable() ? names.codesLeftTo(link, domain) : link.codes();
          if (!codesLeft.equals(link.codes())) {
            deletedCodes.tryToKeepOnly(link, codesLeft);
          }
        });
  }
}
