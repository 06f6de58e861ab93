package io.tinyhop.counter.counting;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/** The ids of the batches that have been counted, kept for longer than a batch can be late. */
@ApplicationScoped
public class CountedBatches implements IndexedStore<CountedBatches.CountedBatch, ObjectId> {
  /** A batch that is in the counters. */
  @MongoEntity(collection = "countedBatches")
  public record CountedBatch(@BsonId ObjectId id, Instant countedAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("countedAt", Duration.ofDays(30)));
  }

  /** Records the ids that are new, and returns them. It reads first, as a duplicate would abort. */
  Set<ObjectId> recordNew(ClientSession transaction, Set<ObjectId> ids) {
    Set<ObjectId> fresh = new HashSet<>(ids);
    mongoCollection()
        .find(transaction, Filters.in("_id", ids))
        .forEach(counted -> fresh.remove(counted.id()));
    if (!fresh.isEmpty()) {
      Instant now = Instant.now();
      mongoCollection()
          .insertMany(transaction, fresh.stream().map(id -> new CountedBatch(id, now)).toList());
    }
    return fresh;
  }
}
