package io.tinyhop.statistics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateManyModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.Inserts;
import io.tinyhop.stores.PerLinkStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** One document for each link that has been clicked. A click never rewrites the link itself. */
@ApplicationScoped
public class Counters
    implements PanacheMongoRepositoryBase<Counters.Counter, ObjectId>, PerLinkStore {
  private static final String UNFOLDED = "unfolded";
  private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

  /**
   * A link's totals, and the latest part of its statistics.
   *
   * @param untimed the part of the totals that was imported as a mere number. It is worked out when
   *     past visits first come
   */
  @MongoEntity(collection = "counters")
  public record Counter(
      @BsonId ObjectId link,
      long clicks,
      long botClicks,
      @Nullable List<Binary> unfolded,
      @Nullable ClickCount untimed) {
    public Counter(ObjectId link, long clicks, long botClicks, @Nullable List<Binary> unfolded) {
      this(link, clicks, botClicks, unfolded, null);
    }
  }

  /** A window's clicks on a link. With no timeline, those that the counter held are dropped too. */
  public record Addition(ObjectId link, ClickCount count, @Nullable Binary timeline) {}

  /**
   * Most links of a large window have one click. Those with the same update share a statement,
   * which costs MongoDB little more than half as much for each.
   */
  public void add(ClientSession transaction, List<Addition> additions) {
    if (additions.isEmpty()) {
      return;
    }
    // Sorted, because MongoDB writes neighbouring keys faster. Downwards, because looking for a key
    // steps over the aborted inserts above it, which upwards makes a second try quadratic.
    Map<Document, List<Addition>> byUpdate =
        additions.stream()
            .sorted(Comparator.comparing(Addition::link).reversed())
            .collect(
                Collectors.groupingBy(Counters::updateOf, LinkedHashMap::new, Collectors.toList()));
    // A shared statement cannot make a counter.
    Set<ObjectId> existing =
        existingAmong(
            transaction,
            byUpdate.values().stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(List::stream)
                .map(Addition::link)
                .toList());
    List<WriteModel<Counter>> writes = new ArrayList<>();
    List<Addition> firsts = new ArrayList<>();
    byUpdate.forEach(
        (update, alike) -> {
          if (alike.size() == 1) {
            writes.add(new UpdateOneModel<>(Filters.eq(alike.getFirst().link()), update, UPSERT));
            return;
          }
          alike.stream().filter(one -> !existing.contains(one.link())).forEach(firsts::add);
          List<ObjectId> links =
              alike.stream().map(Addition::link).filter(existing::contains).toList();
          if (!links.isEmpty()) {
            writes.add(new UpdateManyModel<>(Filters.in("_id", links), update));
          }
        });
    firsts.sort(Comparator.comparing(Addition::link).reversed());
    firsts.forEach(first -> writes.add(new InsertOneModel<>(firstCounterOf(first))));
    mongoCollection().bulkWrite(transaction, writes, new BulkWriteOptions().ordered(false));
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
        .batchSize(links.size() + 1)
        .forEach(
            counter ->
                counts.put(counter.link(), new ClickCount(counter.clicks(), counter.botClicks())));
    return counts;
  }

  /** Stages that give each document the totals of the link whose id is in a field. */
  public List<Bson> joinBy(String idField) {
    return List.of(
        Aggregates.lookup(
            mongoCollection().getNamespace().getCollectionName(), idField, "_id", "counter"),
        Document.parse(
            "{$set: {clicks: {$sum: '$counter.clicks'}, botClicks: {$sum: '$counter.botClicks'}, counter: '$$REMOVE'}}"));
  }

  public Map<ObjectId, List<Binary>> unfoldedOf(
      ClientSession transaction, Collection<ObjectId> links) {
    Map<ObjectId, List<Binary>> unfolded = new HashMap<>();
    if (!links.isEmpty()) {
      mongoCollection()
          .find(transaction, Filters.in("_id", links))
          .batchSize(1000)
          .forEach(
              counter ->
                  unfolded.put(counter.link(), requireNonNullElse(counter.unfolded(), List.of())));
    }
    return unfolded;
  }

  public List<Counter> of(ClientSession transaction, Collection<ObjectId> links) {
    return mongoCollection()
        .find(transaction, Filters.in("_id", links))
        .batchSize(1000)
        .into(new ArrayList<>());
  }

  /** Takes off each link's totals what its untimed part has lost. */
  public void lowerUntimed(
      ClientSession transaction,
      Map<ObjectId, ClickCount> before,
      Map<ObjectId, ClickCount> after) {
    List<UpdateOneModel<Counter>> writes = new ArrayList<>();
    after.forEach(
        (link, left) -> {
          ClickCount had = requireNonNull(before.get(link));
          writes.add(
              new UpdateOneModel<>(
                  Filters.eq(link),
                  Updates.combine(
                      Updates.inc("clicks", left.clicks() - had.clicks()),
                      Updates.inc("botClicks", left.botClicks() - had.botClicks()),
                      Updates.set("untimed", left))));
        });
    if (!writes.isEmpty()) {
      mongoCollection().bulkWrite(transaction, writes, new BulkWriteOptions().ordered(false));
    }
  }

  /**
   * Returns what it had. A counter is always written, so that a worker which has not seen the
   * erasure conflicts with it, and an import does not bring its total back.
   */
  public ClickCount reset(ClientSession transaction, ObjectId link) {
    // MongoDB takes a replacement by an equal document for no write at all.
    Counter before = mongoCollection().findOneAndDelete(transaction, Filters.eq(link));
    mongoCollection().insertOne(transaction, new Counter(link, 0, 0, List.of(), ClickCount.NONE));
    return before == null ? ClickCount.NONE : new ClickCount(before.clicks(), before.botClicks());
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in("_id", links));
  }

  private Set<ObjectId> existingAmong(ClientSession transaction, List<ObjectId> links) {
    if (links.isEmpty()) {
      return Set.of();
    }
    return mongoCollection()
        .find(transaction, Filters.in("_id", links), Document.class)
        .projection(Projections.include("_id"))
        .batchSize(links.size() + 1)
        .map(counter -> counter.getObjectId("_id"))
        .into(new HashSet<>());
  }

  private static Counter firstCounterOf(Addition addition) {
    Binary timeline = addition.timeline();
    return new Counter(
        addition.link(),
        addition.count().clicks(),
        addition.count().botClicks(),
        timeline == null ? List.of() : List.of(timeline));
  }

  private static Document updateOf(Addition addition) {
    Document totals =
        new Document("clicks", addition.count().clicks())
            .append("botClicks", addition.count().botClicks());
    Document update = new Document("$inc", totals);
    return addition.timeline() == null
        ? update.append("$unset", new Document(UNFOLDED, ""))
        : update.append("$push", new Document(UNFOLDED, addition.timeline()));
  }
}
