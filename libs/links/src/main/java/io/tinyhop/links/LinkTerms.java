package io.tinyhop.links;

import static java.util.Objects.requireNonNullElse;

import io.soabase.recordbuilder.core.RecordBuilder;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.rules.Decider;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.Share;
import io.tinyhop.links.rules.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * What an owner has chosen for a link, as far as a redirect needs it. A nullable field is absent
 * while it has its default.
 *
 * @param asciiUrl the destination as a header carries it, where that differs from {@code url}
 * @param viewers the accounts that may follow a private link besides its owner, sorted
 */
@RecordBuilder
public record LinkTerms(
    String url,
    @Nullable String asciiUrl,
    Instant expiresAt,
    boolean isPrivate,
    List<ObjectId> viewers,
    @Nullable String passwordHash,
    @Nullable Long maxClicks,
    int redirectStatus,
    boolean forwardQuery,
    @Nullable Instant startsAt,
    @Nullable Boolean disabled,
    @Nullable Target fallback,
    @Nullable List<Rule> rules,
    @Nullable List<Share> split,
    @Nullable Boolean forwardPath,
    @Nullable Boolean overrideQuery,
    @Nullable Card card)
    implements LinkTermsBuilder.With {

  public static final int DEFAULT_STATUS = 302;

  /** The expiry of a link that has none. */
  public static final Instant NEVER = Instant.parse("9999-12-31T23:59:59Z");

  /** A public link with every default. */
  public static LinkTerms of(String url, Instant expiresAt) {
    return new LinkTerms(
        url,
        null,
        expiresAt,
        false,
        List.of(),
        null,
        null,
        DEFAULT_STATUS,
        true,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  public String location() {
    return requireNonNullElse(asciiUrl, url);
  }

  /** Whether a visit can be refused for who makes it, or for how many came before. */
  public boolean isProtected() {
    return Restriction.anyProtects(this);
  }

  /** Whether a stranger may learn its address, its title and where it leads. */
  public boolean isPublicAt(long nowMillis) {
    return !Restriction.anyIsOn(this, nowMillis);
  }

  public boolean isPermanent() {
    return redirectStatus == 301 || redirectStatus == 308;
  }

  public LinkTerms leadingTo(Destination destination) {
    return withUrl(destination.url())
        .withAsciiUrl(
            destination.location().equals(destination.url()) ? null : destination.location());
  }

  public boolean isUsedUpAfter(long visits) {
    return maxClicks != null && visits >= maxClicks;
  }

  public boolean neverExpires() {
    return expiresAt.equals(NEVER);
  }

  public boolean isSwitchedOff() {
    return Boolean.TRUE.equals(disabled);
  }

  public boolean startsAfter(long nowMillis) {
    return startsAt != null && nowMillis < startsAt.toEpochMilli();
  }

  public boolean forwardsPath() {
    return Boolean.TRUE.equals(forwardPath);
  }

  public boolean overridesQuery() {
    return Boolean.TRUE.equals(overrideQuery);
  }

  /** Whether two visits at one address can be sent to different places. */
  public boolean decides() {
    return rules != null || split != null;
  }

  public Decider deciderFor(ObjectId link) {
    return new Decider(
        link,
        requireNonNullElse(rules, List.of()),
        requireNonNullElse(split, List.of()),
        new Target(url, asciiUrl));
  }

  /** Every place to which it can lead. */
  public List<Target> targets() {
    List<Target> all = new ArrayList<>(List.of(new Target(url, asciiUrl)));
    if (rules != null) {
      rules.forEach(rule -> all.add(rule.target()));
    }
    if (split != null) {
      split.forEach(share -> all.add(share.target()));
    }
    if (fallback != null) {
      all.add(fallback);
    }
    return all;
  }
}
