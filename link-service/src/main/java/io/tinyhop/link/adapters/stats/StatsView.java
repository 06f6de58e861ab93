package io.tinyhop.link.adapters.stats;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.tinyhop.visitors.Breakdown;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Statistics as the API shows them.
 *
 * @param from the range that was counted: the one asked for, widened to quarter hours
 * @param visitors null when every click is from before they were counted
 * @param visitorsComplete false when any is
 * @param countriesSetUp false when the installation has no way to tell a visitor's country
 */
public record StatsView(
    Instant from,
    Instant to,
    long clicks,
    long botClicks,
    @Nullable Long visitors,
    boolean visitorsComplete,
    List<Interval.Point> series,
    @JsonAnyGetter Map<String, List<Share>> breakdowns,
    boolean countriesSetUp,
    @Nullable Credit countriesCredit,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<TopLink> topLinks) {

  public record Share(String name, long clicks) {}

  /** As in any breakdown there is a {@code name}, which here is the code. */
  public record TopLink(
      String name,
      String code,
      String domain,
      String shortUrl,
      @Nullable String title,
      long clicks) {}

  /** What a source's licence wants shown beside its data. */
  public record Credit(String text, String url) {
    static final Credit DB_IP = new Credit("IP Geolocation by DB-IP", "https://db-ip.com");
  }

  /** With nothing of where links lead. */
  StatsView discreet() {
    List<Share> hidden = clicks == 0 ? List.of() : List.of(new Share(Breakdown.HIDDEN, clicks));
    Map<String, List<Share>> shown = new LinkedHashMap<>(breakdowns);
    for (Breakdown breakdown : Breakdown.ALL) {
      switch (breakdown.kind()) {
        case OF_VISITOR -> {}
        case OF_CAMPAIGN -> shown.put(breakdown.plural(), hidden);
        case OF_CHOICE -> shown.remove(breakdown.plural());
      }
    }
    return new StatsView(
        from,
        to,
        clicks,
        botClicks,
        visitors,
        visitorsComplete,
        series,
        shown,
        countriesSetUp,
        countriesCredit,
        topLinks);
  }
}
