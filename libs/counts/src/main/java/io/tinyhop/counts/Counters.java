package io.tinyhop.counts;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** One document for each link that has been clicked. A click never rewrites the link itself. */
@ApplicationScoped
public class Counters
    implements PanacheMongoRepositoryBase<Counters.Counter, ObjectId>, LinkTraces {
  private static final String UNFOLDED = "unfolded";
  private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

  /** A link's totals, and the latest part of its statistics. */
  @MongoEntity(collection = "counters")
  public record Counter(
      @BsonId ObjectId link, long clicks, long botClicks, @Nullable List<Binary> unfolded) {}

  /** A window's clicks on a link. With no timeline, those that the counter held are dropped too. */
  public record Addition(ObjectId link, ClickCount count, @Nullable Binary timeline) {}

  public void add(ClientSession transaction, List<Addition> additions) {
    if (!additions.isEmpty()) {
      // Sorted, because MongoDB writes neighbouring keys faster. Downwards, because each upsert
      // steps over the aborted inserts above its key, which upwards makes a second try quadratic.
      mongoCollection()
          .bulkWrite(
              transaction,
              additions.stream()
                  .sorted(Comparator.comparing(Addition::link).reversed())
                  .map(Counters::writeOf)
                  .toList(),
              new BulkWriteOptions().ordered(false));
    }
  }

  /** For links that bring totals from elsewhere. Safe to repeat. */
  public List<Boolean> startAt(Map<ObjectId, ClickCount> totals) {
    return Inserts.eachIfAbsent(
        this,
        totals.entrySet().stream()
            .map(
                total ->
                    new Counter(
                        total.getKey(),
                        total.getValue().clicks(),
                        total.getValue().botClicks(),
                        List.of()))
            .toList());
  }

  /** Links that nobody has clicked are left out. */
  public Map<ObjectId, ClickCount> of(List<ObjectId> links) {
    Map<ObjectId, ClickCount> counts = new HashMap<>();
    mongoCollection()
        .find(Filters.in("_id", links))
        .projection(Projections.exclude(UNFOLDED))
        .forEach(
            counter ->
                counts.put(counter.link(), new ClickCount(counter.clicks(), counter.botClicks())));
    return counts;
  }

  public Map<ObjectId, List<Binary>> unfoldedOf(
      ClientSession transaction, Collection<ObjectId> links) {
    Map<ObjectId, List<Binary>> unfolded = new HashMap<>();
    if (!links.isEmpty()) {
      mongoCollection()
          .find(transaction, Filters.in("_id", links))
          .forEach(
              counter ->
                  unfolded.put(counter.link(), requireNonNullElse(counter.unfolded(), List.of())));
    }
    return unfolded;
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in("_id", links));
  }

  private static UpdateOneModel<Counter> writeOf(Addition addition) {
    Document totals =
        new Document("clicks", addition.count().clicks())
            .append("botClicks", addition.count().botClicks());
    Document update = new Document("$inc", totals);
    if (addition.timeline() == null) {
      update.append("$unset", new Document(UNFOLDED, ""));
    } else {
      update.append("$push", new Document(UNFOLDED, addition.timeline()));
    }
    return new UpdateOneModel<>(Filters.eq(addition.link()), update, UPSERT);
  }
}
