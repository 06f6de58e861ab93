package io.tinyhop.stores;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;

/** Inserts in which the unique {@code _id} decides a race. */
public final class Inserts {
  private Inserts() {}

  /** Returns false when a document with that {@code _id} exists. */
  public static <T> boolean ifAbsent(PanacheMongoRepositoryBase<T, ?> store, T document) {
    try {
      store.persist(document);
      return true;
    } catch (MongoWriteException e) {
      if (e.getError().getCategory() == ErrorCategory.DUPLICATE_KEY) {
        return false;
      }
      throw e;
    }
  }
}
