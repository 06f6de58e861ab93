package io.tinyhop.counts;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/** One document for each link that has been clicked. A click never rewrites the link itself. */
@ApplicationScoped
public class Counters
    implements PanacheMongoRepositoryBase<Counters.Counter, ObjectId>, LinkTraces {
  private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

  /** A link's totals. */
  @MongoEntity(collection = "counters")
  public record Counter(@BsonId ObjectId link, long clicks, long botClicks) {}

  /** Sorted, because MongoDB writes neighbouring keys faster. */
  public void add(ClientSession transaction, SortedMap<ObjectId, ClickCount> counts) {
    List<UpdateOneModel<Counter>> writes = new ArrayList<>(counts.size());
    counts.forEach(
        (link, count) ->
            writes.add(
                new UpdateOneModel<>(
                    Filters.eq(link),
                    Updates.combine(
                        Updates.inc("clicks", count.clicks()),
                        Updates.inc("botClicks", count.botClicks())),
                    UPSERT)));
    if (!writes.isEmpty()) {
      mongoCollection().bulkWrite(transaction, writes, new BulkWriteOptions().ordered(false));
    }
  }

  /** Links that nobody has clicked are left out. */
  public Map<ObjectId, ClickCount> of(List<ObjectId> links) {
    Map<ObjectId, ClickCount> counts = new HashMap<>();
    mongoCollection()
        .find(Filters.in("_id", links))
        .forEach(
            counter ->
                counts.put(counter.link(), new ClickCount(counter.clicks(), counter.botClicks())));
    return counts;
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in("_id", links));
  }
}
