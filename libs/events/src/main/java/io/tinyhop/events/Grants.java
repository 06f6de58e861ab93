package io.tinyhop.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/**
 * Pauses webhooks and shared pages, and tells their owners. Whatever ends someone's access calls
 * this in the same transaction.
 */
@Singleton
public class Grants {
  private static final Duration DEADLINE = Duration.ofSeconds(5);
  private static final String ACCOUNT = GrantStore.MAKER + ".account";

  private final List<GrantStore> stores;
  private final Webhooks webhooks;
  private final Notices notices;
  private final Transactions transactions;

  Grants(Webhooks webhooks, SharedPages pages, Notices notices, Transactions transactions) {
    this.stores = List.of(webhooks, pages);
    this.webhooks = webhooks;
    this.notices = notices;
    this.transactions = transactions;
  }

  public void memberLeft(ClientSession transaction, ObjectId team, ObjectId account) {
    pause(
        transaction,
        stores,
        Filters.and(Filters.eq(GrantStore.OWNER, team), Filters.eq(ACCOUNT, account)),
        "its maker is no longer in the team");
  }

  /** Also what has no maker on record, if it is the account's own. */
  public void accountDisabled(ClientSession transaction, ObjectId account) {
    pause(
        transaction,
        stores,
        Filters.or(Filters.eq(ACCOUNT, account), Filters.eq(GrantStore.OWNER, account)),
        "its maker's account was disabled");
  }

  public void keysRevoked(ClientSession transaction, List<ObjectId> keys) {
    pause(
        transaction,
        stores,
        Filters.in(GrantStore.MAKER + ".key", keys),
        "the key that made it was revoked");
  }

  public void keysLapsed(ClientSession transaction, ObjectId account) {
    pause(
        transaction,
        stores,
        Filters.and(Filters.eq(ACCOUNT, account), Filters.ne(GrantStore.MAKER + ".key", null)),
        "the key that made it lapsed, as its owner no longer signs in");
  }

  public void pauseThoseOfExpiredKeys() {
    transactions.write(
        DEADLINE,
        transaction ->
            pause(
                transaction,
                stores,
                Filters.lte(GrantStore.MAKER + ".until", Instant.now()),
                "the key that made it has expired"));
  }

  /** Does nothing if it has been given another address since it was read. */
  public void pauseWebhook(Webhooks.Webhook read, String reason) {
    transactions.write(
        DEADLINE,
        transaction ->
            pause(
                transaction,
                List.of(webhooks),
                Filters.and(Filters.eq(read.id()), Filters.eq("url", read.url())),
                reason));
  }

  private void pause(ClientSession transaction, List<GrantStore> where, Bson which, String reason) {
    for (GrantStore store : where) {
      store
          .pause(transaction, which, reason)
          .forEach(
              (owner, count) ->
                  notices.add(
                      transaction,
                      owner,
                      (count == 1
                              ? "A " + store.noun() + " was paused because "
                              : count + " " + store.noun() + "s were paused, each because ")
                          + reason
                          + "."));
    }
  }
}
