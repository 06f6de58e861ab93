package io.tinyhop.identity;

import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;

/** The accounts collection. */
@ApplicationScoped
public class Accounts implements PanacheMongoRepositoryBase<Account, String> {
  /** Returns false when the username is taken. */
  public boolean add(Account account) {
    return Inserts.ifAbsent(this, account);
  }

  public Optional<Account> named(String username) {
    return findByIdOptional(Account.keyOf(username));
  }
}
