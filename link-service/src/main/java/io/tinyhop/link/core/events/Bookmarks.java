package io.tinyhop.link.core.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** How far each source of events has been read. It moves in the transaction that stores them. */
@ApplicationScoped
class Bookmarks implements PanacheMongoRepositoryBase<Bookmarks.Bookmark, String> {

  /**
   * A time, and what tells apart the things of that time.
   *
   * @param owner whose change the place is. MongoDB resumes from it only if that change is asked
   *     for again.
   */
  @MongoEntity(collection = "bookmarks")
  public record Bookmark(
      @BsonId String source, Instant time, String place, @Nullable ObjectId owner) {
    Bookmark(String source, Instant time, String place) {
      this(source, time, place, null);
    }
  }

  /** By their sources, which start with a text of plain letters. */
  Map<String, Bookmark> startingWith(String text) {
    Map<String, Bookmark> found = new HashMap<>();
    mongoCollection()
        .find(Filters.regex("_id", "^" + text))
        .forEach(mark -> found.put(mark.source(), mark));
    return found;
  }

  void move(ClientSession transaction, Bookmark bookmark) {
    mongoCollection()
        .replaceOne(
            transaction,
            Filters.eq(bookmark.source()),
            bookmark,
            new ReplaceOptions().upsert(true));
  }
}
