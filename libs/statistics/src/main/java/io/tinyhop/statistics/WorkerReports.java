package io.tinyhop.statistics;

import com.mongodb.client.model.Filters;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;

/** The workers' signs of life. */
@ApplicationScoped
public class WorkerReports implements PanacheMongoRepositoryBase<WorkerReports.Report, Integer> {

  private static final Duration FRESH = Duration.ofSeconds(20);

  /** Written only by a worker that is subscribed to every queue. */
  @MongoEntity(collection = "workerReports")
  public record Report(@BsonId Integer slot, Instant at, long lagSeconds) {}

  public List<Report> fresh() {
    return mongoCollection()
        .find(Filters.gt("at", Instant.now().minus(FRESH)))
        .into(new ArrayList<>());
  }
}
