package io.tinyhop.link.adapters.peers.shlink.api;

import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A link as Shlink shows it. */
record ShortUrl(
    String shortCode,
    String shortUrl,
    String longUrl,
    Instant dateCreated,
    Summary visitsSummary,
    long visitsCount,
    List<String> tags,
    Meta meta,
    @Nullable String domain,
    @Nullable String title,
    boolean crawlable,
    boolean forwardQuery,
    boolean hasRedirectRules) {

  record Summary(long total, long nonBots, long bots) {

    static Summary of(long clicks, long botClicks) {
      return new Summary(clicks + botClicks, clicks, botClicks);
    }
  }

  record Meta(
      @Nullable Instant validSince, @Nullable Instant validUntil, @Nullable Long maxVisits) {}

  static ShortUrl of(Link link, LinkView view, String defaultDomain) {
    LinkTerms terms = link.terms();
    Summary visits = Summary.of(view.clicks(), view.botClicks());
    return new ShortUrl(
        link.code(),
        view.shortUrl(),
        terms.url(),
        inSeconds(link.createdAt()),
        visits,
        visits.total(),
        link.labels().tags(),
        new Meta(
            terms.startsAt() == null ? null : inSeconds(terms.startsAt()),
            terms.neverExpires() ? null : inSeconds(terms.expiresAt()),
            terms.maxClicks()),
        link.domain().equals(defaultDomain) ? null : view.domain(),
        link.labels().title(),
        link.labels().isCrawlable(),
        terms.forwardQuery(),
        terms.rules() != null);
  }

  /** Shlink's PHP SDK reads no fraction. */
  static Instant inSeconds(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS);
  }
}
