package io.tinyhop.link.parts.moderation;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Sorts;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The reports that no admin has dismissed. */
@ApplicationScoped
public class Reports implements IndexedStore<Reports.Report, ObjectId> {
  /** As a stranger typed it. */
  @MongoEntity(collection = "reports")
  public record Report(
      @BsonId ObjectId id,
      Instant createdAt,
      String shortUrl,
      String reason,
      @Nullable String contact) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("createdAt", Duration.ofDays(90)));
  }

  public void add(ClientSession transaction, Report report) {
    mongoCollection().insertOne(transaction, report);
  }

  public boolean remove(ClientSession transaction, ObjectId id) {
    return mongoCollection().deleteOne(transaction, Filters.eq(id)).getDeletedCount() == 1;
  }

  public List<Report> newest(Optional<ObjectId> after, int limit) {
    return mongoCollection()
        .find(after.map(last -> Filters.lt("_id", last)).orElseGet(Filters::empty))
        .sort(Sorts.descending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }
}
