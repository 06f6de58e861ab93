package io.tinyhop.statistics;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.Inserts;
import io.tinyhop.stores.PerLinkStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * How many of its {@code maxClicks} each limited link has used. Exact, unlike the counters' lag.
 */
@ApplicationScoped
public class UsedClicks
    implements PanacheMongoRepositoryBase<UsedClicks.Used, ObjectId>, PerLinkStore {
  private static final String USED = "used";

  /** The visits that a link has let through. */
  @MongoEntity(collection = "allowances")
  public record Used(@BsonId ObjectId link, long used) {}

  private final Counters counters;

  UsedClicks(Counters counters) {
    this.counters = counters;
  }

  /** Uses one visit, or returns false when none is left. */
  public boolean spend(ObjectId link, long maxClicks) {
    if (increment(link, maxClicks)) {
      return true;
    }
    if (findById(link) == null) {
      Inserts.ifAbsent(this, new Used(link, 0));
    }
    return increment(link, maxClicks);
  }

  public boolean anyLeft(ObjectId link, long maxClicks) {
    return usedBy(List.of(link)).getOrDefault(link, 0L) < maxClicks;
  }

  /** For a link that gets its limit when it already has clicks. */
  public void startFromTotal(ObjectId link) {
    long total = counters.of(List.of(link)).getOrDefault(link, ClickCount.NONE).clicks();
    mongoCollection()
        .updateOne(Filters.eq(link), Updates.max(USED, total), new UpdateOptions().upsert(true));
  }

  /** For links that have used visits elsewhere. Safe to repeat. */
  public List<Boolean> startAt(Map<ObjectId, Long> used) {
    return Inserts.eachIfAbsent(
        this,
        used.entrySet().stream().map(link -> new Used(link.getKey(), link.getValue())).toList());
  }

  /** Links that have used none are left out. */
  public Map<ObjectId, Long> usedBy(List<ObjectId> links) {
    Map<ObjectId, Long> used = new HashMap<>();
    if (!links.isEmpty()) {
      mongoCollection()
          .find(Filters.in("_id", links))
          .batchSize(links.size() + 1)
          .forEach(found -> used.put(found.link(), found.used()));
    }
    return used;
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in("_id", links));
  }

  private boolean increment(ObjectId link, long maxClicks) {
    return mongoCollection()
            .findOneAndUpdate(
                Filters.and(Filters.eq(link), Filters.lt(USED, maxClicks)), Updates.inc(USED, 1L))
        != null;
  }
}
