package io.tinyhop.clicklog;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.cursor.TimeoutMode;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.tinyhop.clicklog.LogPart.Copy;
import io.tinyhop.clicklog.LogPart.Kind;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The click log's collection. A list of parts comes without their bodies unless it says so. */
@ApplicationScoped
public class LogParts implements IndexedStore<LogPart, ObjectId> {
  private static final String ACCOUNT = "account";
  private static final String FIRST = "first";
  private static final String WRITTEN_AT = "writtenAt";
  private static final String BODY = "body";
  private static final String AWAITING = "awaiting";
  private static final String DROP_BODY_AT = "dropBodyAt";

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(ACCOUNT, FIRST, "_id")),
        new IndexModel(Indexes.ascending(WRITTEN_AT)),
        new IndexModel(
            Indexes.ascending(AWAITING, WRITTEN_AT),
            new IndexOptions().partialFilterExpression(Filters.exists(AWAITING))),
        new IndexModel(Indexes.ascending(DROP_BODY_AT), new IndexOptions().sparse(true)),
        IndexedStore.removing("removeAt", Duration.ZERO));
  }

  void add(ClientSession transaction, List<LogPart> parts) {
    if (!parts.isEmpty()) {
      mongoCollection().insertMany(transaction, parts);
    }
  }

  /** The next of the parts that may hold clicks of a range, by their first click. */
  List<LogPart> touching(
      ObjectId account, Instant from, Instant to, @Nullable LogPart after, int limit) {
    Instant earliest = after == null ? from.truncatedTo(ChronoUnit.MINUTES) : after.first();
    return withoutBodies(
        Filters.and(
            Filters.eq(ACCOUNT, account),
            Filters.gte(FIRST, earliest),
            Filters.lt(FIRST, to),
            Filters.gte("last", from),
            after == null
                ? Filters.empty()
                : Filters.or(Filters.gt(FIRST, earliest), Filters.gt("_id", after.id()))),
        Sorts.ascending(FIRST, "_id"),
        limit);
  }

  /** As {@link #touching}, latest first. */
  List<LogPart> touchingBackwards(
      ObjectId account, Instant from, Instant through, @Nullable LogPart after, int limit) {
    Instant latest = after == null ? through : after.first();
    return withoutBodies(
        Filters.and(
            Filters.eq(ACCOUNT, account),
            Filters.gte(FIRST, from.truncatedTo(ChronoUnit.MINUTES)),
            Filters.lte(FIRST, latest),
            Filters.gte("last", from),
            after == null
                ? Filters.empty()
                : Filters.or(Filters.lt(FIRST, latest), Filters.lt("_id", after.id()))),
        Sorts.descending(FIRST, "_id"),
        limit);
  }

  List<LogPart> awaiting(
      Kind kind, Instant writtenBefore, Set<ObjectId> exceptAccounts, int limit) {
    return withoutBodies(
        Filters.and(
            Filters.eq(AWAITING, kind),
            Filters.nin(ACCOUNT, exceptAccounts),
            Filters.lt(WRITTEN_AT, writtenBefore)),
        Sorts.ascending(WRITTEN_AT),
        limit);
  }

  /** The parts of the same account and minute as this one that have no place in a batch yet. */
  List<LogPart> unbatchedBeside(LogPart part) {
    return withoutBodies(
        Filters.and(awaitingBeside(part, Kind.BATCH), Filters.exists(Kind.BATCH.label(), false)),
        Sorts.ascending(FIRST, "_id"),
        0);
  }

  /** Returns false when the part has a place already. */
  boolean placeInBatch(ClientSession transaction, LogPart part, Copy place) {
    return mongoCollection()
            .updateOne(
                transaction,
                Filters.and(Filters.eq(part.id()), Filters.exists(Kind.BATCH.label(), false)),
                Updates.set(Kind.BATCH.label(), place))
            .getMatchedCount()
        == 1;
  }

  /** All the parts of an object, in order, whether or not they are marked as copied. */
  List<LogPart> inObject(LogPart one, Kind kind, String object) {
    return withoutBodies(
        Filters.and(sameMinute(one), Filters.eq(kind.label() + ".object", object)),
        Sorts.ascending(kind.label() + ".offset"),
        0);
  }

  void markCopied(List<LogPart> parts, Kind kind) {
    mongoCollection().updateMany(withIds(parts), Updates.pull(AWAITING, kind));
  }

  /** Only bodies of which every copy exists. */
  void dropCopiedBodies() {
    mongoCollection()
        .withTimeout(1, TimeUnit.MINUTES)
        .updateMany(
            Filters.and(Filters.lte(DROP_BODY_AT, Instant.now()), Filters.size(AWAITING, 0)),
            withoutContent());
  }

  /** Empties an account's parts at once, and leaves their objects to the next purge. */
  void abandon(ObjectId account) {
    mongoCollection()
        .withTimeout(1, TimeUnit.MINUTES)
        .updateMany(
            Filters.and(Filters.eq(ACCOUNT, account), Filters.gt(WRITTEN_AT, Instant.EPOCH)),
            Updates.combine(withoutContent(), Updates.set(WRITTEN_AT, Instant.EPOCH)));
  }

  List<LogPart> writtenBefore(Instant time, int limit) {
    return withoutBodies(Filters.lt(WRITTEN_AT, time), Sorts.ascending(WRITTEN_AT), limit);
  }

  /** For a long search: the deadline holds for each batch. */
  MongoCursor<LogPart> writtenSince(Instant time, int batch) {
    return mongoCollection()
        .find(Filters.gte(WRITTEN_AT, time))
        .projection(Projections.exclude(BODY))
        .timeoutMode(TimeoutMode.ITERATION)
        .batchSize(batch)
        .cursor();
  }

  /** Not where the body has gone meanwhile. */
  void replaceBody(LogPart part, byte[] body) {
    mongoCollection()
        .updateOne(
            Filters.and(Filters.eq(part.id()), Filters.exists(BODY)),
            Updates.set(BODY, new Binary(body)));
  }

  void remove(List<LogPart> parts) {
    mongoCollection().deleteMany(withIds(parts));
  }

  private List<LogPart> withoutBodies(Bson filter, Bson order, int limit) {
    return mongoCollection()
        .find(filter)
        .projection(Projections.exclude(BODY))
        .sort(order)
        .limit(limit)
        .into(new ArrayList<>());
  }

  private static Bson withoutContent() {
    return Updates.combine(
        Updates.unset(BODY), Updates.unset(DROP_BODY_AT), Updates.unset(AWAITING));
  }

  private static Bson awaitingBeside(LogPart part, Kind kind) {
    return Filters.and(Filters.eq(AWAITING, kind), sameMinute(part));
  }

  private static Bson sameMinute(LogPart part) {
    Instant minute = part.writtenAt().truncatedTo(ChronoUnit.MINUTES);
    return Filters.and(
        Filters.eq(ACCOUNT, part.account()),
        Filters.gte(WRITTEN_AT, minute),
        Filters.lt(WRITTEN_AT, minute.plusSeconds(60)));
  }

  private static Bson withIds(List<LogPart> parts) {
    return Filters.in("_id", parts.stream().map(LogPart::id).toList());
  }
}
