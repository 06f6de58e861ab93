package io.tinyhop.events;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.PerOwnerStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The webhooks collection. */
@ApplicationScoped
public class Webhooks
    implements IndexedStore<Webhooks.Webhook, ObjectId>, GrantStore, PerOwnerStore {

  /**
   * An address that wants some of an owner's events.
   *
   * @param secret as it is, since it is needed to sign
   * @param dropped events that were given up
   * @param sponsor the account whose share of the sender it uses: its owner, or the maker of that
   *     team. Like the maker, it may not be on record.
   * @param resumedAt the end of a time whose events it must not get
   */
  @MongoEntity(collection = "webhooks")
  public record Webhook(
      @BsonId ObjectId id,
      ObjectId owner,
      String url,
      List<String> events,
      String secret,
      Instant createdAt,
      long dropped,
      @Nullable ObjectId sponsor,
      @Nullable Maker maker,
      @Nullable String pausedBecause,
      @Nullable Instant resumedAt) {
    /** Whose share of the work it uses. */
    public ObjectId account() {
      return requireNonNullElse(sponsor, owner);
    }

    public boolean paused() {
      return pausedBecause != null;
    }

    public boolean wants(EventType type) {
      return !paused() && events.contains(type.label());
    }

    /** The time of the first event that it may get. */
    public Instant since() {
      return requireNonNullElse(resumedAt, createdAt);
    }

    @Override
    public String toString() {
      return "Webhook " + id;
    }
  }

  @Override
  public List<IndexModel> indexes() {
    return Stream.concat(
            Stream.of(new IndexModel(Indexes.ascending(OWNER))),
            GrantStore.indexesOfMakers().stream())
        .toList();
  }

  public List<Webhook> madeBy(ObjectId account, int limit) {
    return GrantStore.madeBy(mongoCollection(), account, limit);
  }

  public List<Webhook> of(Collection<ObjectId> owners) {
    return mongoCollection()
        .find(Filters.in("owner", owners))
        .sort(Sorts.ascending("_id"))
        .into(new ArrayList<>());
  }

  public List<Webhook> withIds(Collection<ObjectId> ids) {
    return mongoCollection().find(Filters.in("_id", ids)).into(new ArrayList<>());
  }

  public List<Webhook> wanting(EventType... types) {
    return mongoCollection()
        .find(
            Filters.and(
                Filters.in("events", Stream.of(types).map(EventType::label).toList()),
                Filters.exists(PAUSED_BECAUSE, false)))
        .sort(Sorts.ascending("_id"))
        .into(new ArrayList<>());
  }

  /** The count is exact in a transaction that holds the owner. */
  public boolean addWithin(ClientSession transaction, int most, Webhook webhook) {
    if (mongoCollection().countDocuments(transaction, Filters.eq(OWNER, webhook.owner())) >= most) {
      return false;
    }
    mongoCollection().insertOne(transaction, webhook);
    return true;
  }

  public Optional<Webhook> find(ClientSession transaction, ObjectId owner, ObjectId id) {
    return Optional.ofNullable(
        mongoCollection()
            .find(transaction, Filters.and(Filters.eq(id), Filters.eq(OWNER, owner)))
            .first());
  }

  public void replace(ClientSession transaction, Webhook webhook) {
    mongoCollection().replaceOne(transaction, Filters.eq(webhook.id()), webhook);
  }

  public void remove(ClientSession transaction, Webhook webhook) {
    mongoCollection().deleteOne(transaction, Filters.eq(webhook.id()));
  }

  @Override
  public String noun() {
    return "webhook";
  }

  @Override
  public Map<ObjectId, Long> pause(ClientSession transaction, Bson which, String reason) {
    return GrantStore.pauseIn(mongoCollection(), transaction, which, reason);
  }

  public void countDropped(ObjectId id, long more) {
    mongoCollection().updateOne(Filters.eq(id), Updates.inc("dropped", more));
  }

  @Override
  public void removeAllOf(ObjectId owner) {
    mongoCollection().deleteMany(Filters.eq("owner", owner));
  }
}
