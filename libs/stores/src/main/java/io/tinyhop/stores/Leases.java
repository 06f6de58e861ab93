package io.tinyhop.stores;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.service.background.BackgroundLoop;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;

/** Lets one process at a time do a job. A holder that dies is replaced when its lease runs out. */
@ApplicationScoped
public class Leases implements PanacheMongoRepositoryBase<Leases.Lease, String> {
  /** Who does the job, and until when by MongoDB's clock. */
  @MongoEntity(collection = "leases_v3")
  public record Lease(@BsonId String job, String holder, Instant until) {}

  private final String thisProcess = UUID.randomUUID().toString();

  /** Takes or extends the lease, and returns whether this process has it. */
  public boolean hold(String job, Duration term) {
    return hold(job, thisProcess, term);
  }

  /** As {@link #hold(String, Duration)}, under a name that several processes may share. */
  public boolean hold(String job, String holder, Duration term) {
    Inserts.ifAbsent(this, new Lease(job, "", Instant.EPOCH));
    Bson runOut = Filters.expr(new Document("$lte", List.of("$until", "$$NOW")));
    Document until = new Document("$add", List.of("$$NOW", term.toMillis()));
    return mongoCollection()
            .updateOne(
                Filters.and(Filters.eq(job), Filters.or(Filters.eq("holder", holder), runOut)),
                List.of(
                    new Document("$set", new Document("holder", holder).append("until", until))))
            .getMatchedCount()
        == 1;
  }

  /**
   * Does a job of any length, unless another process has it. The lease stays short, so a kill
   * delays the next run little.
   */
  public void runAlone(String job, Duration term, Runnable work) {
    if (hold(job, term)) {
      try (var renewal =
          new BackgroundLoop("lease of " + job, term.dividedBy(3), () -> hold(job, term))) {
        renewal.start();
        work.run();
      } finally {
        release(job);
      }
    }
  }

  public void release(String job) {
    mongoCollection()
        .updateOne(
            Filters.and(Filters.eq(job), Filters.eq("holder", thisProcess)),
            Updates.set("until", Instant.EPOCH));
  }

  public boolean isHeld(String job) {
    return mongoCollection()
            .countDocuments(
                Filters.and(
                    Filters.eq(job), Filters.expr(new Document("$gt", List.of("$until", "$$NOW")))))
        > 0;
  }
}
