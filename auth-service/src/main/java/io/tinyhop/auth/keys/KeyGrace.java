package io.tinyhop.auth.keys;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.client.ClientSession;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.KeyLapses;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Applies TINYHOP_OIDC_KEY_GRACE. The other services read only the time that follows from it. */
@Singleton
public class KeyGrace {
  private final Accounts accounts;
  private final KeyLapses lapses;
  private final Duration grace;
  private boolean isReckoned;

  KeyGrace(Accounts accounts, KeyLapses lapses, ProviderSettings settings) {
    this.accounts = accounts;
    this.lapses = lapses;
    this.grace = settings.keyGrace();
  }

  public void signedIn(ClientSession transaction, Account account) {
    if (account.outsideIdentity() != null) {
      accounts.postponeLapse(transaction, account, grace);
    }
  }

  @Scheduled(every = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void follow() {
    if (!isReckoned) {
      accounts.reckonLapses(grace);
      isReckoned = true;
    }
    lapses.pauseWhatLapsedKeysMade();
  }
}
