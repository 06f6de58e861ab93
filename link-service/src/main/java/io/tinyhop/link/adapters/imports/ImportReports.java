package io.tinyhop.link.adapters.imports;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** The imports collection. A report that has ended never changes again. */
@ApplicationScoped
public class ImportReports implements IndexedStore<ImportReport, ObjectId> {
  private static final String HEARD_AT = "heardAt";
  static final Duration KEPT_FOR = Duration.ofDays(7);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        IndexedStore.removing(HEARD_AT, KEPT_FOR),
        new IndexModel(Indexes.ascending("owner", "_id")));
  }

  /** Returns false when the import has been given up for dead. */
  boolean save(ImportReport report) {
    return mongoCollection().replaceOne(running(report.id()), report).getMatchedCount() == 1;
  }

  ImportReport get(String id, ObjectId owner) {
    return Optional.of(id)
        .filter(ObjectId::isValid)
        .map(ObjectId::new)
        .flatMap(
            valid -> {
              failSilent(Filters.eq(valid));
              return findByIdOptional(valid);
            })
        .filter(report -> report.owner().equals(owner))
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "You have no such import. A report is kept for a week."));
  }

  /** Without their problems. */
  List<ImportReport> newestOf(ObjectId owner, Optional<ObjectId> after, int limit) {
    Bson owned = Filters.eq("owner", owner);
    failSilent(owned);
    return mongoCollection()
        .find(after.map(last -> Filters.and(owned, Filters.lt("_id", last))).orElse(owned))
        .projection(
            Projections.fields(
                Projections.slice("problems", 0), Projections.exclude("columns", "sample")))
        .sort(Sorts.descending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /** Marks the imports whose instance has fallen silent. */
  private void failSilent(Bson among) {
    var stopped =
        new Document("row", 0L).append("message", Progress.STOPPED).append("rejected", true);
    mongoCollection()
        .updateMany(
            Filters.and(
                among,
                Filters.eq("state", ImportReport.RUNNING),
                Filters.lt(HEARD_AT, Instant.now().minus(LONGEST_SILENCE))),
            Updates.combine(
                Updates.set("state", ImportReport.FAILED), Updates.push("problems", stopped)));
  }

  private static Bson running(ObjectId id) {
    return Filters.and(Filters.eq(id), Filters.eq("state", ImportReport.RUNNING));
  }
}
