package io.tinyhop.statistics.past;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.PerLinkStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * How much of each link's past has been imported. Visits have no ids that last, so this goes by
 * their times.
 */
@ApplicationScoped
public class ImportedPasts
    implements PanacheMongoRepositoryBase<ImportedPasts.Past, ObjectId>, PerLinkStore {
  /**
   * The time that one import has covered.
   *
   * @param atEnd how many visits it had at its last instant. A later dump can have more there
   */
  public record Span(ObjectId importId, long from, long through, int atEnd) {
    private boolean covers(long time, int nth) {
      return time >= from && (time < through || (time == through && nth <= atEnd));
    }
  }

  /** One link's. */
  @MongoEntity(collection = "importedPasts")
  public record Past(@BsonId ObjectId link, List<Span> spans) {
    private static final int MOST_SPANS = 200;

    public static Past none(ObjectId link) {
      return new Past(link, List.of());
    }

    /**
     * Takes an import's next visits, which come in the order of time, and passes on those that no
     * other import has brought.
     */
    public Past with(ObjectId importId, List<PastVisit> visits, Consumer<PastVisit> fresh) {
      List<Span> others = new ArrayList<>(spans);
      others.removeIf(span -> span.importId.equals(importId));
      long first = visits.getFirst().timeMillis();
      Span own =
          spans.stream()
              .filter(span -> span.importId.equals(importId))
              .findFirst()
              .orElse(new Span(importId, first, first, 0));
      for (PastVisit visit : visits) {
        long time = visit.timeMillis();
        int nth = time == own.through ? own.atEnd + 1 : 1;
        own = new Span(importId, own.from, time, nth);
        if (others.stream().noneMatch(span -> span.covers(time, nth))) {
          fresh.accept(visit);
        }
      }
      Span reached = own;
      // A span that this one has passed wholly says nothing more.
      others.removeIf(span -> span.from >= reached.from && span.through < reached.through);
      if (others.size() >= MOST_SPANS) {
        joinEarliest(others);
      }
      others.add(own);
      return new Past(link, others);
    }

    private static void joinEarliest(List<Span> spans) {
      spans.sort(Comparator.comparingLong(Span::from));
      Span first = spans.removeFirst();
      Span later =
          Collections.max(
              List.of(first, spans.removeFirst()),
              Comparator.comparingLong(Span::through).thenComparingInt(Span::atEnd));
      spans.add(new Span(later.importId, first.from, later.through, later.atEnd));
    }
  }

  public Map<ObjectId, Past> of(ClientSession transaction, Collection<ObjectId> links) {
    Map<ObjectId, Past> found = new HashMap<>();
    mongoCollection()
        .find(transaction, Filters.in("_id", links))
        .batchSize(links.size() + 1)
        .forEach(past -> found.put(past.link(), past));
    return found;
  }

  public void save(ClientSession transaction, Collection<Past> pasts) {
    if (!pasts.isEmpty()) {
      mongoCollection()
          .bulkWrite(
              transaction,
              pasts.stream()
                  .sorted(Comparator.comparing(Past::link).reversed())
                  .map(
                      past ->
                          new ReplaceOneModel<>(
                              Filters.eq(past.link()), past, new ReplaceOptions().upsert(true)))
                  .toList());
    }
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in("_id", links));
  }
}
