package io.tinyhop.link.adapters.stats;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.events.SharedPages;
import io.tinyhop.events.SharedPages.SharedPage;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Makers;
import io.tinyhop.identity.Secrets;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Makes, pauses and revokes shared pages, each in one transaction with its audit entry. */
@Singleton
class ShareChanges {
  private static final int MOST = 1000;
  private static final Duration DEADLINE = Duration.ofSeconds(5);

  private final SharedPages pages;
  private final Makers makers;
  private final Transactions transactions;
  private final RequestAudit audit;

  ShareChanges(SharedPages pages, Makers makers, Transactions transactions, RequestAudit audit) {
    this.pages = pages;
    this.makers = makers;
    this.transactions = transactions;
    this.audit = audit;
  }

  /** Of a link, or else of a tag. */
  SharedPage create(
      Caller caller,
      String token,
      @Nullable Link link,
      @Nullable String tag,
      @Nullable String domain) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          var page =
              new SharedPage(
                  Secrets.hash(token),
                  new ObjectId(),
                  caller.owner(),
                  link == null ? null : link.key(),
                  link == null ? null : link.id(),
                  tag,
                  domain,
                  makers.hold(transaction, caller),
                  null);
          if (!pages.addWithin(transaction, MOST, page)) {
            throw ProblemType.CONFLICT.because(
                "There are " + MOST + " shared pages already. Revoke one first.");
          }
          audit.record(transaction, page.owner(), Action.SHARE_CREATED.on(subjectOf(page)));
          return page;
        });
  }

  /** Whoever resumes it is its maker. */
  SharedPage setPaused(Caller caller, String id, boolean paused) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          SharedPage read = find(transaction, caller, id);
          var changed =
              new SharedPage(
                  read.tokenHash(),
                  read.id(),
                  read.owner(),
                  read.linkKey(),
                  read.link(),
                  read.tag(),
                  read.domain(),
                  paused ? read.maker() : makers.hold(transaction, caller),
                  paused
                      ? requireNonNullElse(read.pausedBecause(), caller.name() + " paused it")
                      : null);
          pages.replace(transaction, changed);
          audit.record(
              transaction,
              read.owner(),
              Action.SHARE_UPDATED.on(subjectOf(read), paused ? "paused" : "resumed"));
          return changed;
        });
  }

  void revoke(Caller caller, String id) {
    transactions.write(
        DEADLINE,
        transaction -> {
          SharedPage page = find(transaction, caller, id);
          pages.remove(transaction, page);
          audit.record(transaction, page.owner(), Action.SHARE_REVOKED.on(subjectOf(page)));
        });
  }

  private SharedPage find(ClientSession transaction, Caller caller, String id) {
    return Optional.of(id)
        .filter(ObjectId::isValid)
        .flatMap(hex -> pages.find(transaction, caller.owner(), new ObjectId(hex)))
        .orElseThrow(() -> ProblemType.NOT_FOUND.because("You have no shared page with this id."));
  }

  private static String subjectOf(SharedPage page) {
    String key = page.linkKey();
    return key == null ? "the tag " + page.tag() : LinkKeys.addressOf(key);
  }
}
