package io.tinyhop.domains;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;

/**
 * The unknown codes that visitors ask for most: a document of bounded size for each domain and UTC
 * day.
 */
@ApplicationScoped
public class MissedCodes implements IndexedStore<MissedCodes.Day, String> {
  private static final int DAYS = 30;
  private static final int MOST_A_DAY = 500;

  /** How often people have asked for a code. */
  public record Miss(String code, long visits) {}

  /**
   * Visits that found no link. The totals have them all, and {@code codes} the most frequent first.
   */
  public record Summary(long people, long bots, List<Miss> codes) {
    public static final Summary NONE = new Summary(0, 0, List.of());

    /**
     * Of codes that tie, the later summary's stay, so that a morning's scan does not fill the day.
     */
    Summary plus(Summary later, int most) {
      Map<String, Long> visits = new LinkedHashMap<>();
      Stream.concat(later.codes.stream(), codes.stream())
          .forEach(miss -> visits.merge(miss.code(), miss.visits(), Long::sum));
      return new Summary(
          people + later.people,
          bots + later.bots,
          visits.entrySet().stream()
              .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
              .limit(most)
              .map(miss -> new Miss(miss.getKey(), miss.getValue()))
              .toList());
    }
  }

  /** Its key is the domain, a slash and the date. */
  @MongoEntity(collection = "missedCodes")
  public record Day(@BsonId String key, Instant start, Summary summary) {}

  private final Transactions transactions;

  MissedCodes(Transactions transactions) {
    this.transactions = transactions;
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("start", Duration.ofDays(DAYS)));
  }

  public void add(String domain, Summary more) {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    String key = domain + "/" + today;
    transactions.write(
        Duration.ofSeconds(2),
        transaction -> {
          Day stored = mongoCollection().find(transaction, Filters.eq(key)).first();
          Summary sum = (stored == null ? Summary.NONE : stored.summary()).plus(more, MOST_A_DAY);
          mongoCollection()
              .replaceOne(
                  transaction,
                  Filters.eq(key),
                  new Day(key, today.atStartOfDay(ZoneOffset.UTC).toInstant(), sum),
                  new ReplaceOptions().upsert(true));
        });
  }

  /** Of the last 30 days. */
  public Summary of(String domain, int most) {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    Summary sum = Summary.NONE;
    List<String> keys =
        IntStream.range(0, DAYS).mapToObj(back -> domain + "/" + today.minusDays(back)).toList();
    for (Day day : mongoCollection().find(Filters.in("_id", keys)).into(new ArrayList<>())) {
      sum = sum.plus(day.summary(), Integer.MAX_VALUE);
    }
    return Summary.NONE.plus(sum, most);
  }

  /** Of every domain, without the codes. */
  public Summary totals() {
    Summary sum = Summary.NONE;
    for (Document day :
        mongoCollection()
            .find(Document.class)
            .projection(Projections.exclude("summary.codes"))
            .into(new ArrayList<>())) {
      Document summary = day.get("summary", Document.class);
      sum = sum.plus(new Summary(summary.getLong("people"), summary.getLong("bots"), List.of()), 0);
    }
    return sum;
  }
}
