package io.tinyhop.link.parts.search.index;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.Binary;

/** The segments' contents, cut small so that a search reads little that it does not need. */
@ApplicationScoped
public class IndexPages implements PanacheMongoRepositoryBase<IndexPages.Page, String> {
  /** In the format of {@link WordPage} or {@link RowPage}. */
  @MongoEntity(collection = "searchPages")
  public record Page(@BsonId String key, Binary content) {}

  void addAll(ClientSession session, List<Page> pages) {
    if (!pages.isEmpty()) {
      mongoCollection().insertMany(session, pages);
    }
  }

  void removeAll(ClientSession session, List<String> keys) {
    mongoCollection().deleteMany(session, Filters.in("_id", keys));
  }

  /** Visits pages in any order. Returns false when one is gone, with the segment that it was of. */
  <T> boolean read(Map<String, T> wanted, BiConsumer<T, ByteBuffer> visitor) {
    int found = 0;
    try (var pages =
        mongoCollection().find(Filters.in("_id", wanted.keySet())).batchSize(500).cursor()) {
      for (; pages.hasNext(); found++) {
        Page page = pages.next();
        visitor.accept(
            requireNonNull(wanted.get(page.key())), ByteBuffer.wrap(page.content().getData()));
      }
    }
    return found == wanted.size();
  }
}
