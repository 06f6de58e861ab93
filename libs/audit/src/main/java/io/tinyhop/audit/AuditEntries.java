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
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  /**
   * Which entries to read. What is absent narrows nothing, and {@code subject} may be any part of
   * one.
   */
  public record Wanted(
      Optional<ObjectId> owner,
      Optional<String> by,
      Optional<String> action,
      Optional<String> subject,
      Optional<Instant> from,
      Optional<Instant> to) {}

  public List<AuditEntry> newest(Wanted wanted, Optional<ObjectId> after, int limit) {
    return mongoCollection()
        .withTimeout(20, TimeUnit.SECONDS)
        .find(
            Filters.and(
                Stream.of(
                        Optional.of(Filters.empty()),
                        wanted.owner().map(id -> Filters.eq(OWNER, id)),
                        wanted
                            .by()
                            .map(name -> Filters.regex("by", "^" + literal(name) + "\\z", "i")),
                        wanted.action().map(action -> Filters.eq("action", action)),
                        wanted.subject().map(part -> Filters.regex("subject", literal(part), "i")),
                        wanted.from().map(time -> Filters.gte("_id", firstIdAt(time))),
                        wanted.to().map(time -> Filters.lt("_id", firstIdAt(time))),
                        after.map(last -> Filters.lt("_id", last)))
                    .flatMap(Optional::stream)
                    .toList()))
        .sort(Sorts.descending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  private static String literal(String text) {
    return Pattern.quote(text.replace('\0', ' '));
  }

  private static ObjectId firstIdAt(Instant time) {
    return new ObjectId(
        ByteBuffer.allocate(12).putLong(Math.max(0, time.toEpochMilli()) * 1000).array());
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
