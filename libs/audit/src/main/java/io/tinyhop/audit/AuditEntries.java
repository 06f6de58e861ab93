package io.tinyhop.audit;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.identity.Caller;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The audit log's collection. Once its deed is over, nothing changes or removes an entry but its
 * age.
 */
@ApplicationScoped
public class AuditEntries implements IndexedStore<AuditEntries.AuditEntry, ObjectId> {
  private static final String OWNER = "owner";

  /**
   * One deed.
   *
   * @param id sorts as {@code at} does
   * @param owner the account or team in whose log it shows. Absent, only admins see it.
   * @param steps how many links the deed has reached, where it takes several transactions
   */
  @MongoEntity(collection = "audit")
  public record AuditEntry(
      @BsonId ObjectId id,
      Instant at,
      @Nullable ObjectId owner,
      String by,
      Caller.@Nullable Key key,
      String action,
      String subject,
      @Nullable String detail,
      Instant expiresAt,
      @Nullable Integer steps) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(OWNER, "_id")),
        IndexedStore.removing("expiresAt", Duration.ZERO));
  }

  /** With no owner, everyone's. */
  public List<AuditEntry> newest(Optional<ObjectId> owner, Optional<ObjectId> after, int limit) {
    return mongoCollection()
        .find(
            Filters.and(
                owner.map(id -> Filters.eq(OWNER, id)).orElseGet(Filters::empty),
                after.map(last -> Filters.lt("_id", last)).orElseGet(Filters::empty)))
        .sort(Sorts.descending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  void add(ClientSession transaction, List<AuditEntry> entries) {
    if (!entries.isEmpty()) {
      mongoCollection().insertMany(transaction, entries);
    }
  }

  /** Adds to the steps of an entry, which is worded anew for their sum. */
  void count(ClientSession transaction, ObjectId id, int more, IntFunction<AuditEntry> worded) {
    AuditEntry before = mongoCollection().find(transaction, Filters.eq(id)).first();
    int earlier = before == null ? 0 : requireNonNull(before.steps());
    mongoCollection()
        .replaceOne(
            transaction,
            Filters.eq(id),
            worded.apply(earlier + more),
            new ReplaceOptions().upsert(true));
  }
}
