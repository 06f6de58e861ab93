package io.tinyhop.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.PushOptions;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.PerOwnerStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/** What each owner is yet to be told by mail. */
@ApplicationScoped
public class Notices implements IndexedStore<Notices.Notice, ObjectId>, PerOwnerStore {

  private static final int MOST_LINES = 20;
  private static final Duration BETWEEN_MAILS = Duration.ofHours(1);

  /** How many links need a look, and a line about each of the first. */
  @MongoEntity(collection = "notices")
  public record Notice(
      @BsonId ObjectId owner,
      int links,
      List<String> lines,
      Instant notBefore,
      Instant touchedAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("touchedAt", Duration.ofDays(7)));
  }

  public void add(ClientSession transaction, ObjectId owner, String line) {
    Instant now = Instant.now();
    mongoCollection()
        .updateOne(
            transaction,
            Filters.eq(owner),
            Updates.combine(
                Updates.inc("links", 1),
                Updates.pushEach("lines", List.of(line), new PushOptions().slice(MOST_LINES)),
                Updates.set("touchedAt", now),
                // A moment's wait gathers what comes together.
                Updates.setOnInsert("notBefore", now.plusSeconds(10))),
            new UpdateOptions().upsert(true));
  }

  /** Empties one that is due, and returns what it held. */
  public Optional<Notice> takeDue(ClientSession transaction) {
    Instant now = Instant.now();
    return Optional.ofNullable(
        mongoCollection()
            .findOneAndUpdate(
                transaction,
                Filters.and(Filters.gt("links", 0), Filters.lte("notBefore", now)),
                Updates.combine(
                    Updates.set("links", 0),
                    Updates.set("lines", List.of()),
                    Updates.set("notBefore", now.plus(BETWEEN_MAILS)))));
  }

  @Override
  public void removeAllOf(ObjectId owner) {
    deleteById(owner);
  }
}
