package io.tinyhop.identity.teams;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The handovers of links that are running, and those of the last week. */
@ApplicationScoped
public class Transfers implements IndexedStore<Transfers.Transfer, ObjectId> {
  private static final String ENDED_AT = "endedAt";
  private static final Bson RUNNING = Filters.eq(ENDED_AT, null);

  /**
   * A handover from one owner to another.
   *
   * @param keys of the links that are to move. Absent is all.
   * @param lastTurn when it last moved a batch
   */
  @MongoEntity(collection = "transfers")
  public record Transfer(
      @BsonId ObjectId id,
      ObjectId from,
      ObjectId to,
      @Nullable List<String> keys,
      ObjectId startedBy,
      long moved,
      Instant lastTurn,
      @Nullable Instant endedAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing(ENDED_AT, Duration.ofDays(7)));
  }

  /** Returns false when so many are running from its source already. */
  public boolean addWithin(ClientSession transaction, int most, Transfer transfer) {
    if (mongoCollection()
            .countDocuments(transaction, Filters.and(RUNNING, Filters.eq("from", transfer.from())))
        >= most) {
      return false;
    }
    mongoCollection().insertOne(transaction, transfer);
    return true;
  }

  /** A deleted owner's sweep would erase the links that have yet to leave, or have just come. */
  public void requireNoneRunning(ClientSession transaction, ObjectId owner) {
    if (anyRunning(transaction, Filters.or(Filters.eq("from", owner), Filters.eq("to", owner)))) {
      throw ProblemType.CONFLICT.because(
          "Its links are being handed over. Try again when that is done.");
    }
  }

  public boolean anyRunningTo(ClientSession transaction, ObjectId owner) {
    return anyRunning(transaction, Filters.eq("to", owner));
  }

  public boolean anyRunningFrom(ObjectId owner) {
    return mongoCollection().countDocuments(Filters.and(RUNNING, Filters.eq("from", owner))) > 0;
  }

  public boolean anyOfAllRunningFrom(ClientSession transaction, ObjectId owner) {
    return anyRunning(
        transaction, Filters.and(Filters.eq("from", owner), Filters.eq("keys", null)));
  }

  public Optional<Transfer> longestWaiting() {
    return Optional.ofNullable(
        mongoCollection().find(RUNNING).sort(Sorts.ascending("lastTurn")).first());
  }

  public void advance(ClientSession transaction, ObjectId id, long moved, Instant now) {
    mongoCollection()
        .updateOne(
            transaction,
            Filters.eq(id),
            Updates.combine(Updates.inc("moved", moved), Updates.set("lastTurn", now)));
  }

  public void end(ObjectId id, Instant now) {
    mongoCollection().updateOne(Filters.eq(id), Updates.set(ENDED_AT, now));
  }

  private boolean anyRunning(ClientSession transaction, Bson which) {
    return mongoCollection().countDocuments(transaction, Filters.and(RUNNING, which)) > 0;
  }
}
