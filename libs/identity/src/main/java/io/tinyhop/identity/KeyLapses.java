package io.tinyhop.identity;

import io.tinyhop.events.Grants;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;

/** The keys of a provider's account stop unless it signs in. This pauses what they have set up. */
@Singleton
public class KeyLapses {
  private final Accounts accounts;
  private final Grants grants;
  private final Transactions transactions;

  KeyLapses(Accounts accounts, Grants grants, Transactions transactions) {
    this.accounts = accounts;
    this.grants = grants;
    this.transactions = transactions;
  }

  public void pauseWhatLapsedKeysMade() {
    Instant now = Instant.now();
    for (Account account : accounts.withLapseDue(now)) {
      transactions.write(
          Duration.ofSeconds(5),
          transaction -> {
            if (accounts.settleLapse(transaction, account, now)) {
              grants.keysLapsed(transaction, account.id());
            }
          });
    }
  }
}
