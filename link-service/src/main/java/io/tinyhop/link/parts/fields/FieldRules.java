package io.tinyhop.link.parts.fields;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.addresses.LinkSettings;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Sites;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.links.destination.PathPlace;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.Share;
import io.tinyhop.links.rules.Target;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Decides what a link's fields may be, and fills in their defaults. */
@Singleton
public class FieldRules {
  private static final Set<Long> STATUSES = Set.of(301L, 302L, 307L, 308L);
  private static final int MOST_VIEWERS = 100;

  /** Every domain above a destination's host is stored with the link, so that it can be blocked. */
  private static final int MOST_SITE_CHARACTERS = 32_000;

  private final LinkSettings settings;
  private final LinkAddresses addresses;
  private final Accounts accounts;
  private final Passwords passwords;
  private final Clock clock;

  FieldRules(
      LinkSettings settings,
      LinkAddresses addresses,
      Accounts accounts,
      Passwords passwords,
      Clock clock) {
    this.settings = settings;
    this.addresses = addresses;
    this.accounts = accounts;
    this.passwords = passwords;
    this.clock = clock;
  }

  /** A new link's choices: a field that the request does not name has its default. */
  public Choices choicesOf(LinkRequest request) {
    return apply(
        Choices.BLANK,
        request,
        field -> !field.equals(LinkFields.NEVER_EXPIRES) || request.get(field) != null);
  }

  /** Sets the fields that the request names, and keeps the rest. */
  public Choices revised(Choices old, LinkRequest request) {
    return apply(old, request, request::names);
  }

  private Choices apply(Choices old, LinkRequest request, Predicate<LinkField<?>> sets) {
    Choices choices = old;
    for (LinkField<?> field : LinkFields.ALL) {
      if (sets.test(field)) {
        choices = field.set(choices, request, this);
      }
    }
    LinkTerms terms = choices.terms();
    checkConsistent(terms);
    if (terms.forwardsPath()) {
      checkPathPlaces(terms, field -> sets.test(field) || sets.test(LinkFields.FORWARD_PATH));
    }
    Instant asked = request.get(LinkFields.EXPIRES_AT);
    if (asked != null && !asked.truncatedTo(ChronoUnit.MILLIS).equals(terms.expiresAt())) {
      throw Problem.invalid("neverExpires", "contradicts the expiry. Give only one of the two");
    }
    if (request.names(LinkFields.VIEWERS) && !terms.viewers().isEmpty() && !terms.isPrivate()) {
      // Whoever names viewers does not mean a link that everyone can follow.
      throw Problem.invalid("viewers", "need \"private\": true");
    }
    return choices;
  }

  /**
   * Only where the request has a say, so that a stored link with this mistake can still be
   * disabled.
   */
  private static void checkPathPlaces(LinkTerms terms, Predicate<LinkField<?>> touches) {
    if (touches.test(LinkFields.URL)) {
      checkPathPlace("url", terms.location());
    }
    List<Rule> rules = requireNonNullElse(terms.rules(), List.of());
    for (int n = 0; n < rules.size() && touches.test(LinkFields.RULES); n++) {
      checkPathPlace("rules[" + n + "].url", rules.get(n).target().location());
    }
    List<Share> split = requireNonNullElse(terms.split(), List.of());
    for (int n = 0; n < split.size() && touches.test(LinkFields.SPLIT); n++) {
      checkPathPlace("split[" + n + "].url", split.get(n).target().location());
    }
  }

  private static void checkPathPlace(String place, String location) {
    if (PathPlace.isOutOfReach(location)) {
      throw Problem.invalid(
          place,
          "may have {path} only after the host and port of an http or https address, because a visitor must not choose the site");
    }
  }

  public static void checkConsistent(LinkTerms terms) {
    if (terms.startsAt() != null && !terms.startsAt().isBefore(terms.expiresAt())) {
      throw Problem.invalid("startsAt", "must be before the expiry");
    }
    if (terms.decides()
        && Sites.of(terms).stream().mapToInt(String::length).sum() > MOST_SITE_CHARACTERS) {
      throw Problem.invalid(
          terms.rules() == null ? "split" : "rules", "lead to too many hosts with very many parts");
    }
    if (terms.isPermanent() && LinkFields.anyProtects(terms)) {
      throw Problem.invalid(
          "redirectStatus",
          "must be 302 or 307 for a link that is private or has a password or maxClicks, because browsers keep a permanent redirect");
    } else if (terms.isPermanent() && terms.decides()) {
      throw Problem.invalid(
          "redirectStatus",
          "must be 302 or 307 for a link with rules or a split, because browsers keep a permanent redirect");
    }
  }

  public static void checkViewerCount(int count) {
    if (count > MOST_VIEWERS) {
      throw Problem.invalid("viewers", "must be at most " + MOST_VIEWERS);
    }
  }

  public Instant latestExpiry() {
    return clock.instant().atOffset(ZoneOffset.UTC).plus(settings.lifetime()).toInstant();
  }

  public boolean allowsNever() {
    return settings
        .neverExpire()
        .map(LinkSettings.NeverExpire.ON::equals)
        .orElse(settings.chosenLifetime().isEmpty());
  }

  Target target(String place, String url) {
    return Target.of(destination(place, url));
  }

  Destination destination(String place, @Nullable String url) {
    if (url == null) {
      throw Problem.invalid(place, "is required");
    }
    try {
      Destination destination = Destination.parse(url, settings.extraSchemes().orElse(Set.of()));
      if (addresses.leadsHere(destination)) {
        throw Problem.invalid(place, "leads to this shortener itself, which could make a loop");
      }
      return destination;
    } catch (InvalidDestinationException e) {
      throw Problem.invalid(place, String.valueOf(e.getMessage()));
    }
  }

  Instant expiry(LinkTerms terms, @Nullable Boolean never) {
    if (!Boolean.TRUE.equals(never)) {
      return terms.neverExpires() ? latestExpiry() : terms.expiresAt();
    } else if (!allowsNever() && !terms.neverExpires()) {
      throw Problem.invalid("neverExpires", "is turned off on this installation");
    }
    return LinkTerms.NEVER;
  }

  Instant expiry(@Nullable Instant asked) {
    Instant latest = latestExpiry();
    if (asked == null) {
      return latest;
    } else if (!asked.isAfter(clock.instant())) {
      throw Problem.invalid("expiresAt", "must be in the future");
    } else if (asked.isAfter(latest) && !(asked.equals(LinkTerms.NEVER) && allowsNever())) {
      throw Problem.invalid("expiresAt", "must be no later than " + latest);
    }
    // As it is stored, so that every reply shows the same time.
    return asked.truncatedTo(ChronoUnit.MILLIS);
  }

  List<ObjectId> viewers(@Nullable List<? extends @Nullable String> usernames) {
    if (usernames == null) {
      return List.of();
    }
    checkViewerCount(usernames.size());
    Set<ObjectId> ids = new TreeSet<>();
    for (String username : usernames) {
      ids.add(
          Optional.ofNullable(username)
              .flatMap(accounts::named)
              .orElseThrow(
                  () ->
                      Problem.invalid(
                          "viewers", "include " + username + ", who has no account here"))
              .id());
    }
    return List.copyOf(ids);
  }

  @Nullable String passwordHash(@Nullable String password) {
    if (password != null && (password.isEmpty() || password.length() > Passwords.LONGEST)) {
      throw Problem.invalid("password", "must have 1 to 1,024 characters");
    }
    return password == null ? null : passwords.hash(password);
  }

  static @Nullable Long clickLimit(@Nullable Long asked) {
    if (asked != null && asked < 1) {
      throw Problem.invalid("maxClicks", "must be at least 1");
    }
    return asked;
  }

  static int redirectStatus(@Nullable Long asked) {
    if (asked != null && !STATUSES.contains(asked)) {
      throw Problem.invalid("redirectStatus", "must be 301, 302, 307 or 308");
    }
    return asked == null ? LinkTerms.DEFAULT_STATUS : asked.intValue();
  }
}
