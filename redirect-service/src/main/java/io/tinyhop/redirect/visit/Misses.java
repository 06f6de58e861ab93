package io.tinyhop.redirect.visit;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.batches.BotRules;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.MissedCodes;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Spellings;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.statistics.ClickCount;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.regex.Pattern;

/**
 * Counts the visits that find no link. A scan of random codes costs a bounded memory, and no write
 * for each.
 */
@Singleton
class Misses {
  private static final int MOST_CODES = 5000;

  /** What could be a code, less the files that browsers and scanners ask every site for. */
  private static final Pattern WORTH_LISTING =
      Pattern.compile(
          "(?i)(?!\\.|.*\\.(?:ico|png|txt|xml|php|js|json)$)[\\p{L}\\p{M}\\p{N}_.~/-]{1,100}");

  private final MissedCodes stored;
  private final Recording recording;

  /** By link key. When it is full, it lets go of those that are asked for least. */
  private final ConcurrentMap<String, Long> codes =
      Caffeine.newBuilder()
          .maximumSize(MOST_CODES)
          .executor(Runnable::run)
          .<String, Long>build()
          .asMap();

  private final ConcurrentMap<String, ClickCount> totals = new ConcurrentHashMap<>();

  Misses(MissedCodes stored, Recording recording) {
    this.stored = stored;
    this.recording = recording;
  }

  /** {@code path} is still percent-encoded. */
  void count(HttpServerRequest request, Domain domain, String path) {
    if (recording.of(request, domain) == Recording.Extent.NOTHING) {
      return;
    }
    boolean isBot =
        BotRules.isBot(requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), ""));
    totals.merge(domain.name(), new ClickCount(isBot ? 0 : 1, isBot ? 1 : 0), ClickCount::plus);
    if (!isBot) {
      // The last whole reading is the one without the punctuation that mail has added.
      Spellings.of(path).stream()
          .filter(reading -> reading.rest() == null)
          .map(Spellings.Reading::code)
          .reduce((_, later) -> later)
          .filter(code -> WORTH_LISTING.matcher(code).matches() && !LinkKeys.isReserved(code))
          .ifPresent(code -> codes.merge(LinkKeys.of(domain, code), 1L, Long::sum));
    }
  }

  /** What has been stored is taken off, so what fails waits for the next time. */
  @Scheduled(every = "10s", concurrentExecution = SKIP)
  @OutlastsOutages
  void flush() {
    Map<String, List<MissedCodes.Miss>> byDomain = new HashMap<>();
    codes.forEach(
        (key, visits) ->
            byDomain
                .computeIfAbsent(LinkKeys.domainOf(key), _ -> new ArrayList<>())
                .add(new MissedCodes.Miss(LinkKeys.codeOf(key), visits)));
    Map.copyOf(totals)
        .forEach(
            (domain, count) -> {
              List<MissedCodes.Miss> asked = byDomain.getOrDefault(domain, List.of());
              stored.add(domain, new MissedCodes.Summary(count.clicks(), count.botClicks(), asked));
              totals.computeIfPresent(
                  domain, (_, now) -> now.equals(count) ? null : now.without(count));
              asked.forEach(
                  miss ->
                      codes.computeIfPresent(
                          LinkKeys.of(domain, miss.code()),
                          (_, now) -> now <= miss.visits() ? null : now - miss.visits()));
            });
  }
}
