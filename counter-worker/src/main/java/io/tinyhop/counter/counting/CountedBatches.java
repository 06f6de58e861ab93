package io.tinyhop.counter.counting;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The ids of the batches that have been counted, kept for longer than a batch can be late. */
@ApplicationScoped
public class CountedBatches implements IndexedStore<CountedBatches.CountedBatch, ObjectId> {
  private static final String ONLY_THROUGH = "onlyThrough";

  /**
   * A batch that is in the counters.
   *
   * @param onlyThrough set while its clicks on links with a higher id are still to be counted
   */
  @MongoEntity(collection = "countedBatches_v3")
  public record CountedBatch(
      @BsonId ObjectId id, Instant countedAt, @Nullable ObjectId onlyThrough) {}

  /** Batches that have all been counted through one link, or not at all when that is null. */
  record Unfinished(Set<ObjectId> ids, @Nullable ObjectId through) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("countedAt", Duration.ofDays(30)));
  }

  /** Those of some batches that are not wholly counted, in groups that have come equally far. */
  List<Unfinished> unfinishedAmong(ClientSession transaction, Set<ObjectId> ids) {
    Set<ObjectId> fresh = new HashSet<>(ids);
    Map<ObjectId, Set<ObjectId>> begun = new TreeMap<>();
    for (CountedBatch batch :
        mongoCollection().find(transaction, Filters.in("_id", ids)).into(new ArrayList<>())) {
      fresh.remove(batch.id());
      ObjectId through = batch.onlyThrough();
      if (through != null) {
        begun.computeIfAbsent(through, _ -> new HashSet<>()).add(batch.id());
      }
    }
    List<Unfinished> groups = new ArrayList<>();
    begun.forEach((through, group) -> groups.add(new Unfinished(group, through)));
    if (!fresh.isEmpty()) {
      groups.add(new Unfinished(fresh, null));
    }
    return groups;
  }

  /**
   * Records that batches are counted through a link, or wholly when that is null. Of two workers
   * that take the same step, this write lets only one commit.
   */
  void advance(ClientSession transaction, Unfinished batches, @Nullable ObjectId through) {
    if (batches.through() == null) {
      Instant now = Instant.now();
      mongoCollection()
          .insertMany(
              transaction,
              batches.ids().stream().map(id -> new CountedBatch(id, now, through)).toList());
    } else {
      mongoCollection()
          .updateMany(
              transaction,
              Filters.in("_id", batches.ids()),
              through == null ? Updates.unset(ONLY_THROUGH) : Updates.set(ONLY_THROUGH, through));
    }
  }
}
