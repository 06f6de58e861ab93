package io.tinyhop.clicklog;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Which links' clicks have been erased, and up to when. */
@ApplicationScoped
public class Erasures implements IndexedStore<Erasures.Erasure, ObjectId> {
  private static final String THROUGH = "through";
  private static final String DUE_AT = "dueAt";
  private static final String FINISHED_AT = "finishedAt";

  /**
   * A link's latest erasure.
   *
   * @param searchFrom since when the parts were written that may still hold such clicks
   * @param dueAt when the log is next searched. Absent once it has none
   */
  @MongoEntity(collection = "erasures")
  public record Erasure(
      @BsonId ObjectId link,
      Instant through,
      Instant searchFrom,
      @Nullable Instant dueAt,
      @Nullable Instant finishedAt) {}

  /** Some erasures, as each link's time in milliseconds. */
  public record Erased(Map<ObjectId, Long> through) {
    public static final Erased NOTHING = new Erased(Map.of());

    static Erased of(List<Erasure> erasures) {
      return new Erased(
          erasures.stream()
              .collect(
                  Collectors.toMap(Erasure::link, erasure -> erasure.through().toEpochMilli())));
    }

    public boolean covers(ObjectId link, long timeMillis) {
      return !through.isEmpty() && timeMillis <= through.getOrDefault(link, Long.MIN_VALUE);
    }

    boolean covers(LogLine line) {
      return !through.isEmpty() && covers(new ObjectId(line.link()), line.time().toEpochMilli());
    }
  }

  /** One is kept for as long as a batch can come again. */
  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(THROUGH)),
        new IndexModel(Indexes.ascending(DUE_AT), new IndexOptions().sparse(true)),
        IndexedStore.removing(FINISHED_AT, Duration.ofDays(30)));
  }

  public void add(ClientSession transaction, ObjectId link, Instant now) {
    // A link's id tells when it was stored, to the second and by a clock that may have been ahead.
    Instant stored = link.getDate().toInstant().minus(Duration.ofHours(1));
    mongoCollection()
        .replaceOne(
            transaction,
            Filters.eq(link),
            new Erasure(link, now, stored, now, null),
            new ReplaceOptions().upsert(true));
  }

  /** Those that can cover a click which has been on its way since some time. */
  public Erased since(ClientSession transaction, Instant time) {
    return Erased.of(
        mongoCollection().find(transaction, Filters.gte(THROUGH, time)).into(new ArrayList<>()));
  }

  /** Those whose clicks the log may still hold. */
  Erased unfinished() {
    return Erased.of(mongoCollection().find(Filters.exists(DUE_AT)).into(new ArrayList<>()));
  }

  List<Erasure> due(Instant now, int limit) {
    return mongoCollection()
        .find(Filters.lte(DUE_AT, now))
        .sort(Sorts.ascending(DUE_AT))
        .limit(limit)
        .into(new ArrayList<>());
  }

  void searchAgain(Erasure erasure, Instant from, Instant dueAt) {
    replace(new Erasure(erasure.link(), erasure.through(), from, dueAt, null));
  }

  void finish(Erasure erasure, Instant now) {
    replace(new Erasure(erasure.link(), erasure.through(), now, null, now));
  }

  /** Not where the link has been erased again meanwhile. */
  private void replace(Erasure erasure) {
    mongoCollection()
        .replaceOne(
            Filters.and(Filters.eq(erasure.link()), Filters.eq(THROUGH, erasure.through())),
            erasure);
  }
}
