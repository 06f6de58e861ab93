package io.tinyhop.stores;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.model.InsertManyOptions;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Inserts in which the unique {@code _id} decides a race. */
public final class Inserts {
  private Inserts() {}

  /** Returns false when a document with that {@code _id} exists. */
  public static <T> boolean ifAbsent(PanacheMongoRepositoryBase<T, ?> store, T document) {
    return eachIfAbsent(store, List.of(document)).getFirst();
  }

  /** Says for each document whether it went in. */
  public static <T> List<Boolean> eachIfAbsent(
      PanacheMongoRepositoryBase<T, ?> store, List<T> documents) {
    if (documents.isEmpty()) {
      return List.of();
    }
    List<Boolean> inserted = new ArrayList<>(Collections.nCopies(documents.size(), true));
    try {
      store.mongoCollection().insertMany(documents, new InsertManyOptions().ordered(false));
    } catch (MongoBulkWriteException e) {
      if (e.getWriteConcernError() != null) {
        throw e;
      }
      for (BulkWriteError error : e.getWriteErrors()) {
        if (error.getCategory() != ErrorCategory.DUPLICATE_KEY) {
          throw e;
        }
        inserted.set(error.getIndex(), false);
      }
    }
    return inserted;
  }
}
