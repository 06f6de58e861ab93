package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.tinyhop.events.Grants;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps the time at which the keys of a provider's account stop, unless it signs in before. */
@Singleton
public class KeyLapses {
  /** When what the keys have set up is to be paused. It goes once that is done. */
  static final String DUE_AT = "lapseDueAt";

  private static final String SIGNED_IN_AT = "signedInAt";
  private static final String LAPSE_AT = "keysLapseAt";
  private static final Bson OF_THE_PROVIDER = Filters.ne("outsideIdentity", null);

  private final Accounts accounts;
  private final Grants grants;
  private final Transactions transactions;

  KeyLapses(Accounts accounts, Grants grants, Transactions transactions) {
    this.accounts = accounts;
    this.grants = grants;
    this.transactions = transactions;
  }

  public void signedIn(ClientSession transaction, Account account, Duration grace) {
    Instant now = Instant.now();
    accounts
        .mongoCollection()
        .updateOne(
            transaction,
            Filters.and(Filters.eq(account.key()), OF_THE_PROVIDER),
            Updates.combine(
                Updates.set(SIGNED_IN_AT, now),
                Updates.set(LAPSE_AT, now.plus(grace)),
                Updates.set(DUE_AT, now.plus(grace))));
  }

  /** For a grace that may have changed. An account with no sign-in on record counts from now. */
  public void reckonAll(Duration grace) {
    var lapseAt = new Document("$add", List.of("$" + SIGNED_IN_AT, grace.toMillis()));
    accounts
        .mongoCollection()
        .withTimeout(1, TimeUnit.MINUTES)
        .updateMany(
            Filters.and(
                OF_THE_PROVIDER,
                Filters.or(
                    Filters.eq(SIGNED_IN_AT, null),
                    Filters.expr(new Document("$ne", List.of("$" + LAPSE_AT, lapseAt))))),
            List.of(
                new Document(
                    "$set",
                    new Document(
                        SIGNED_IN_AT,
                        new Document("$ifNull", List.of("$" + SIGNED_IN_AT, "$$NOW")))),
                new Document("$set", new Document(LAPSE_AT, lapseAt).append(DUE_AT, lapseAt))));
  }

  public void pauseWhatLapsedKeysMade() {
    Bson due = Filters.lte(DUE_AT, Instant.now());
    for (Account account :
        accounts.mongoCollection().find(due).limit(100).into(new ArrayList<>())) {
      transactions.write(
          Duration.ofSeconds(5),
          transaction -> {
            if (accounts
                    .mongoCollection()
                    .updateOne(
                        transaction,
                        Filters.and(Filters.eq(account.key()), due),
                        Updates.unset(DUE_AT))
                    .getMatchedCount()
                == 1) {
              grants.keysLapsed(transaction, account.id());
            }
          });
    }
  }
}
