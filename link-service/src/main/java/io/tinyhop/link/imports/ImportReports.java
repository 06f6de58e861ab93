package io.tinyhop.link.imports;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Updates;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** The imports collection. A report that has ended never changes again. */
@ApplicationScoped
public class ImportReports implements IndexedStore<ImportReport, ObjectId> {
  private static final String HEARD_AT = "heardAt";
  private static final Duration KEPT_FOR = Duration.ofDays(7);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing(HEARD_AT, KEPT_FOR));
  }

  /** Returns false when the import has been given up for dead. */
  boolean save(ImportReport report) {
    return mongoCollection().replaceOne(running(report.id()), report).getMatchedCount() == 1;
  }

  /** An import whose instance has fallen silent is marked as failed first. */
  Optional<ImportReport> find(ObjectId id, ObjectId owner) {
    var stopped =
        new Document("row", 0L).append("message", Progress.STOPPED).append("rejected", true);
    mongoCollection()
        .updateOne(
            Filters.and(running(id), Filters.lt(HEARD_AT, Instant.now().minus(LONGEST_SILENCE))),
            Updates.combine(
                Updates.set("state", ImportReport.FAILED), Updates.push("problems", stopped)));
    return findByIdOptional(id).filter(report -> report.owner().equals(owner));
  }

  private static Bson running(ObjectId id) {
    return Filters.and(Filters.eq(id), Filters.eq("state", ImportReport.RUNNING));
  }
}
