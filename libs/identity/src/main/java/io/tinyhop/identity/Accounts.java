package io.tinyhop.identity;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;

/** The accounts collection. */
@ApplicationScoped
public class Accounts implements IndexedStore<Account, String> {
  @Override
  public List<IndexModel> indexes() {
    return List.of(new IndexModel(Indexes.ascending("id")));
  }

  /** Returns false when the username is taken. */
  public boolean add(Account account) {
    return Inserts.ifAbsent(this, account);
  }

  public Optional<Account> named(String username) {
    return findByIdOptional(Account.keyOf(username));
  }

  /** Accounts that are gone are left out. */
  public Map<ObjectId, String> usernamesOf(List<ObjectId> ids) {
    Map<ObjectId, String> names = new HashMap<>();
    if (!ids.isEmpty()) {
      mongoCollection()
          .find(Filters.in("id", ids))
          .forEach(account -> names.put(account.id(), account.username()));
    }
    return names;
  }
}
