package io.tinyhop.auth.keys;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.client.ClientSession;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.KeyLapses;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Applies TINYHOP_OIDC_KEY_GRACE. The other services read only the time that follows from it. */
@Singleton
public class KeyGrace {
  private final KeyLapses lapses;
  private final Duration grace;
  private boolean isReckoned;

  KeyGrace(KeyLapses lapses, ProviderSettings settings) {
    this.lapses = lapses;
    this.grace = settings.keyGrace();
  }

  public void signedIn(ClientSession transaction, Account account) {
    if (account.outsideIdentity() != null) {
      lapses.signedIn(transaction, account, grace);
    }
  }

  @Scheduled(every = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void follow() {
    if (!isReckoned) {
      lapses.reckonAll(grace);
      isReckoned = true;
    }
    lapses.pauseWhatLapsedKeysMade();
  }
}
