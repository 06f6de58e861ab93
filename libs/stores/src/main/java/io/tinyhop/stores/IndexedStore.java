package io.tinyhop.stores;

import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A store whose collection needs indexes. {@link IndexBuilder} makes them. */
public interface IndexedStore<T, I> extends PanacheMongoRepositoryBase<T, I> {
  List<IndexModel> indexes();

  /** An index by which MongoDB removes each document some time after the date in a field. */
  static IndexModel removing(String field, Duration after) {
    return new IndexModel(
        Indexes.ascending(field),
        new IndexOptions().expireAfter(after.toSeconds(), TimeUnit.SECONDS));
  }
}
