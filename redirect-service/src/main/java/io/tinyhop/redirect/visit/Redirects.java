package io.tinyhop.redirect.visit;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.batches.BotRules;
import io.tinyhop.batches.Click;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.Decider;
import io.tinyhop.links.rules.Target;
import io.tinyhop.redirect.recording.ClickBuffers;
import io.tinyhop.redirect.resolve.HeldLink;
import io.tinyhop.visitors.Countries;
import io.vertx.core.http.HttpHeaders;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Picks where an admitted visit goes, and records its click. */
@Singleton
class Redirects {

  static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");

  /**
   * Bounds how long an edit or a block goes unseen by a browser that keeps a permanent redirect.
   */
  private static final long MOST_CACHED_SECONDS = Duration.ofDays(1).toSeconds();

  private static final CharSequence LONGEST_MAX_AGE =
      HttpHeaders.createOptimized("max-age=" + MOST_CACHED_SECONDS);
  private final ClickBuffers clicks;
  private final Countries countries;
  private final VisitorHashes hashes;
  private final Counter redirected;

  Redirects(ClickBuffers clicks, Countries countries, VisitorHashes hashes, MeterRegistry metrics) {
    this.clicks = clicks;
    this.countries = countries;
    this.hashes = hashes;
    redirected = metrics.counter("tinyhop.redirects", "result", "redirected");
  }

  /** Returns the destination that a rule or a split chose, or null for the link's own. */
  @Nullable Target follow(
      VisitHeaders visit, HeldLink held, long nowMillis, Recording.Extent kept) {
    Decider decider = held.decider();
    Target chosen =
        decider == null
            ? null
            : decider.choose(new RequestVisit(visit, countries, nowMillis)).target();
    if (kept == Recording.Extent.TOTALS) {
      clicks.add(
          Click.untracked(
              nowMillis,
              held.link().id(),
              held.address(),
              held.link().owner(),
              visit.isPrefetch() || BotRules.isBot(visit.agent())));
    } else if (kept == Recording.Extent.DETAILS) {
      clicks.add(
          VisitorDetails.clickOf(
              visit,
              held,
              nowMillis,
              chosen == null ? "" : chosen.url(),
              baseOf(held, chosen),
              hashes));
    }
    redirected.increment();
    return chosen;
  }

  static String baseOf(HeldLink held, @Nullable Target chosen) {
    return chosen == null ? held.link().terms().location() : chosen.location();
  }

  /** {@code rest} is what the path has after the code. */
  static CharSequence locationOf(
      HeldLink held, @Nullable Target chosen, String rest, @Nullable String query) {
    LinkTerms terms = held.link().terms();
    String base = baseOf(held, chosen);
    String location = terms.forwardsPath() ? PathForwarding.into(base, rest) : base;
    if (query == null || !terms.forwardQuery()) {
      return location.equals(terms.location()) ? held.location() : location;
    }
    return QueryForwarding.append(
        terms.overridesQuery() ? QueryForwarding.withoutThoseOf(query, location) : location, query);
  }

  /** A protected link is never permanent, since each visit must be checked. */
  static int statusOf(LinkTerms terms, boolean reads) {
    if (terms.isPermanent() && terms.isProtected()) {
      return reads ? LinkTerms.DEFAULT_STATUS : 307;
    }
    return terms.redirectStatus();
  }

  static CharSequence cachingOf(LinkTerms terms, long nowMillis) {
    if (!terms.isPermanent() || terms.isProtected()) {
      return NO_STORE;
    }
    long secondsLeft = Math.max(0, (terms.expiresAt().toEpochMilli() - nowMillis) / 1000);
    return secondsLeft < MOST_CACHED_SECONDS ? "max-age=" + secondsLeft : LONGEST_MAX_AGE;
  }
}
