package io.tinyhop.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The outbox of the webhooks, and the record of what became of each event. */
@ApplicationScoped
public class Deliveries implements IndexedStore<Deliveries.Delivery, ObjectId> {

  private static final String WEBHOOK = "webhook";
  private static final String NEXT_AT = "nextAt";
  private static final String DATA = "data";
  private static final String QUIET_UNTIL = "quietUntil";
  private static final String REMOVE_AT = "removeAt";
  private static final Bson WAITING = Indexes.ascending(WEBHOOK, NEXT_AT);

  /**
   * One event for one webhook.
   *
   * @param data JSON, or for clicks a part of the click log. Absent once it is delivered.
   * @param nextAt absent once it is delivered or given up
   * @param quietUntil how long its receiver asked to get nothing at all
   */
  @MongoEntity(collection = "deliveries")
  public record Delivery(
      @BsonId ObjectId id,
      ObjectId webhook,
      String type,
      Instant createdAt,
      @Nullable Binary data,
      @Nullable Instant nextAt,
      int attempts,
      @Nullable Attempt last,
      @Nullable Instant removeAt,
      @Nullable Instant quietUntil) {
    public static Delivery of(ObjectId webhook, String type, Instant at, byte[] data) {
      return sharing(webhook, type, at, new Binary(data));
    }

    /** With no copy of the data. */
    public static Delivery sharing(ObjectId webhook, String type, Instant at, Binary data) {
      return new Delivery(new ObjectId(), webhook, type, at, data, at, 0, null, null, null);
    }
  }

  /** It has no error when the receiver took it. */
  public record Attempt(Instant at, @Nullable Integer status, @Nullable String error) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(WEBHOOK, "_id")),
        new IndexModel(
            WAITING, new IndexOptions().partialFilterExpression(Filters.exists(NEXT_AT))),
        IndexedStore.removing(REMOVE_AT, Duration.ZERO));
  }

  /** In the transaction of whatever must not happen without them. */
  public void add(ClientSession transaction, List<Delivery> deliveries) {
    if (!deliveries.isEmpty()) {
      mongoCollection().insertMany(transaction, deliveries);
    }
  }

  public List<ObjectId> webhooksWaiting() {
    return mongoCollection()
        .withTimeout(30, TimeUnit.SECONDS)
        // The planner would read every delivery of the last day, as the filter names no webhook.
        .aggregate(
            List.of(
                Aggregates.match(Filters.gte(NEXT_AT, Instant.EPOCH)),
                Aggregates.group("$" + WEBHOOK)),
            Document.class)
        .hint(WAITING)
        .map(group -> group.getObjectId("_id"))
        .into(new ArrayList<>());
  }

  /**
   * The oldest that are due. Large ones come without their data, for which there is {@link #whole}.
   */
  public List<Delivery> due(ObjectId webhook, int most) {
    Bson smallData =
        Document.parse("{$cond: [{$lte: [{$binarySize: '$data'}, 4096]}, '$data', '$$REMOVE']}");
    return mongoCollection()
        .find(Filters.and(waitingFor(webhook), Filters.lte(NEXT_AT, Instant.now())))
        .projection(
            Projections.fields(
                Projections.include(WEBHOOK, "type", "createdAt", NEXT_AT, "attempts"),
                Projections.computed(DATA, smallData)))
        .sort(Sorts.ascending(NEXT_AT))
        .limit(most)
        .batchSize(most)
        .into(new ArrayList<>());
  }

  /** The bytes of its data, or 0 when it has been removed or delivered. */
  public int sizeOf(Delivery due) {
    Document found =
        mongoCollection()
            .find(Filters.and(Filters.eq(due.id()), Filters.exists(DATA)), Document.class)
            .projection(Document.parse("{size: {$binarySize: '$data'}}"))
            .first();
    return found == null ? 0 : found.getInteger("size");
  }

  /** Empty when it has been removed or delivered since. */
  public Optional<Delivery> whole(Delivery due) {
    return findByIdOptional(due.id()).filter(stored -> stored.data() != null);
  }

  /** Whether its receiver has asked to be left alone for now. */
  public boolean isQuiet(ObjectId webhook) {
    Instant now = Instant.now();
    return mongoCollection()
            .countDocuments(
                Filters.and(
                    waitingFor(webhook), Filters.gt(NEXT_AT, now), Filters.gt(QUIET_UNTIL, now)),
                new CountOptions().hint(WAITING).limit(1))
        > 0;
  }

  public long countWaiting(ObjectId webhook) {
    return mongoCollection().countDocuments(waitingFor(webhook));
  }

  /** Newest first, and without their data. */
  public List<Delivery> page(ObjectId webhook, Optional<ObjectId> before, int limit) {
    return mongoCollection()
        .find(
            Filters.and(
                Filters.eq(WEBHOOK, webhook),
                before.map(id -> Filters.lt("_id", id)).orElse(Filters.empty())))
        .projection(Projections.exclude(DATA))
        .sort(Sorts.descending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /** For deliveries that were taken within a moment of each other, with the same status. */
  public void delivered(List<ObjectId> ids, Attempt attempt) {
    note(
        ids,
        attempt,
        Updates.unset(NEXT_AT),
        Updates.unset(DATA),
        Updates.set(REMOVE_AT, attempt.at().plus(Duration.ofDays(1))));
  }

  /**
   * The webhook's other deliveries wait until {@code quietUntil} too, unless this one is retried by
   * hand.
   */
  public void tryAgain(Delivery delivery, Attempt attempt, Instant nextAt, Instant quietUntil) {
    note(
        List.of(delivery.id()),
        attempt,
        Updates.set(NEXT_AT, nextAt.isAfter(quietUntil) ? nextAt : quietUntil),
        Updates.set(QUIET_UNTIL, quietUntil));
  }

  /** It can be retried by hand for a week. */
  public void giveUp(Delivery delivery, Attempt attempt) {
    note(
        List.of(delivery.id()),
        attempt,
        Updates.unset(NEXT_AT),
        Updates.set(REMOVE_AT, attempt.at().plus(Duration.ofDays(7))));
  }

  /** Makes one, or all that have failed, due now. Returns how many. */
  public long retry(ObjectId webhook, Optional<ObjectId> id) {
    Bson chosen = id.map(one -> Filters.eq(one)).orElse(Filters.gt("attempts", 0));
    return mongoCollection()
        .withTimeout(20, TimeUnit.SECONDS)
        .updateMany(
            Filters.and(Filters.eq(WEBHOOK, webhook), chosen, Filters.exists(DATA)),
            Updates.combine(Updates.set(NEXT_AT, Instant.now()), Updates.unset(REMOVE_AT)))
        .getMatchedCount();
  }

  /** Removes all that wait but the newest, and returns how many went. */
  public long keepNewest(ObjectId webhook, int most) {
    if (countWaiting(webhook) <= most) {
      return 0;
    }
    var patient = mongoCollection().withTimeout(1, TimeUnit.MINUTES);
    Delivery newestToGo =
        patient
            .find(waitingFor(webhook))
            .projection(Projections.exclude(DATA))
            .sort(Sorts.descending("_id"))
            .skip(most)
            .first();
    return newestToGo == null
        ? 0
        : patient
            .deleteMany(Filters.and(waitingFor(webhook), Filters.lte("_id", newestToGo.id())))
            .getDeletedCount();
  }

  /** Returns how many went. */
  public long removeWaiting(ObjectId webhook) {
    return mongoCollection()
        .withTimeout(1, TimeUnit.MINUTES)
        .deleteMany(waitingFor(webhook))
        .getDeletedCount();
  }

  public void removeAllOf(ObjectId webhook) {
    mongoCollection().withTimeout(1, TimeUnit.MINUTES).deleteMany(Filters.eq(WEBHOOK, webhook));
  }

  private void note(List<ObjectId> ids, Attempt attempt, Bson... more) {
    mongoCollection()
        .updateMany(
            Filters.in("_id", ids),
            Updates.combine(
                Updates.inc("attempts", 1), Updates.set("last", attempt), Updates.combine(more)));
  }

  private static Bson waitingFor(ObjectId webhook) {
    return Filters.and(Filters.eq(WEBHOOK, webhook), Filters.exists(NEXT_AT));
  }
}
