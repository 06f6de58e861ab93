package io.tinyhop.statistics.past;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * Past visits on their way to the worker. A batch is written in the transaction that notes them as
 * imported, and removed in the one that counts them.
 */
@ApplicationScoped
public class PastBatches implements PanacheMongoRepositoryBase<PastBatches.PastBatch, ObjectId> {
  /** {@code address} is as a click has it. */
  public record OfLink(ObjectId link, ObjectId owner, String address, List<PastVisit> visits) {}

  /** The one that was tried longest ago is next, so that one which fails holds up no other. */
  @MongoEntity(collection = "pastBatches")
  public record PastBatch(
      @BsonId ObjectId id, ObjectId importId, Instant triedAt, List<OfLink> links) {}

  public void add(ClientSession transaction, ObjectId importId, List<OfLink> links) {
    mongoCollection()
        .insertOne(transaction, new PastBatch(new ObjectId(), importId, Instant.now(), links));
  }

  public long waitingOf(ObjectId importId) {
    return mongoCollection().countDocuments(Filters.eq("importId", importId));
  }

  public Optional<PastBatch> next() {
    return Optional.ofNullable(
        mongoCollection()
            .withTimeout(30, TimeUnit.SECONDS)
            .findOneAndUpdate(
                Filters.empty(),
                Updates.currentDate("triedAt"),
                new FindOneAndUpdateOptions().sort(Sorts.ascending("triedAt"))));
  }

  /** Returns false when another worker has counted it. */
  public boolean take(ClientSession transaction, PastBatch batch) {
    return mongoCollection().deleteOne(transaction, Filters.eq(batch.id())).getDeletedCount() == 1;
  }
}
