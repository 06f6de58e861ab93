package io.tinyhop.auth.accounts;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Makes the admin that the settings name. An account that has the name is never changed. */
@Singleton
public class FirstAdmin {
  private static final Logger LOG = Logger.getLogger(FirstAdmin.class);

  private final AccountSettings settings;
  private final Accounts accounts;
  private final Passwords passwords;

  private volatile boolean settled;

  FirstAdmin(AccountSettings settings, Accounts accounts, Passwords passwords) {
    this.settings = settings;
    this.accounts = accounts;
    this.passwords = passwords;
  }

  void start(@Observes StartupEvent event) {
    int length = settings.adminPassword().map(String::length).orElse(Passwords.SHORTEST);
    if (length < Passwords.SHORTEST || length > Passwords.LONGEST) {
      throw new IllegalArgumentException("TINYHOP_ADMIN_PASSWORD must have 8 to 1,024 characters");
    }
  }

  /** Whether the name is kept for the first admin, who may not have been made yet. */
  public boolean reserves(String username) {
    return settings.adminPassword().isPresent()
        && Account.keyOf(username).equals(Account.keyOf(settings.adminUsername()));
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void makeOnceMongoDbAnswers() {
    makeOnce();
  }

  /** Does nothing after its first success. */
  public void makeOnce() {
    if (!settled) {
      settings.adminPassword().ifPresent(this::make);
      settled = true;
    }
  }

  private void make(String password) {
    String username = settings.adminUsername();
    Optional<Account> holder = accounts.named(username);
    if (holder.isEmpty()) {
      if (accounts.add(Account.create(username, username, passwords.hash(password), Role.ADMIN))) {
        LOG.infof("Made the admin %s", username);
      }
    } else if (holder.get().role() != Role.ADMIN) {
      LOG.warnf("No admin was made: TINYHOP_ADMIN_USERNAME names %s, who is a user", username);
    }
  }
}
