package io.tinyhop.link.create;

import static java.util.Objects.requireNonNull;

import io.tinyhop.http.Problem;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may become a link, and fills in its defaults. */
@Singleton
public class TermsPolicy {
  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1?]");

  private final LinkSettings settings;
  private final Destination home;

  TermsPolicy(LinkSettings settings) {
    this.settings = settings;
    this.home = Destination.parse(settings.baseUrl().toString(), Set.of());
  }

  LinkTerms termsOf(LinkRequest request, Instant now) {
    Destination destination = destinationOf(request.url());
    return new LinkTerms(
        destination.url(),
        destination.location().equals(destination.url()) ? null : destination.location(),
        Boolean.TRUE.equals(request.isPrivate()),
        expiryOf(request.expiresAt(), now));
  }

  private Destination destinationOf(@Nullable String url) {
    if (url == null) {
      throw Problem.invalid("url", "is required");
    }
    try {
      Destination destination = Destination.parse(url, settings.extraSchemes().orElse(Set.of()));
      if (leadsHere(destination)) {
        throw Problem.invalid("url", "leads to this shortener itself, which could make a loop");
      }
      return destination;
    } catch (InvalidDestinationException e) {
      throw Problem.invalid("url", String.valueOf(e.getMessage()));
    }
  }

  private boolean leadsHere(Destination destination) {
    if (destination.host() == null || !machineOf(destination).equals(machineOf(home))) {
      return false;
    }
    // A site on a standard port answers, or forwards, on the other standard port too.
    return destination.port() == home.port()
        || (isStandard(destination.port()) && isStandard(home.port()));
  }

  private static String machineOf(Destination destination) {
    String host = requireNonNull(destination.host());
    String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    return LOOPBACK.matcher(name).matches() ? "localhost" : name;
  }

  private static boolean isStandard(int port) {
    return port == 80 || port == 443;
  }

  private Instant expiryOf(@Nullable Instant asked, Instant now) {
    Instant latest = now.atOffset(ZoneOffset.UTC).plus(settings.lifetime()).toInstant();
    if (asked == null) {
      return latest;
    } else if (!asked.isAfter(now)) {
      throw Problem.invalid("expiresAt", "must be in the future");
    } else if (asked.isAfter(latest)) {
      throw Problem.invalid("expiresAt", "must be no later than " + latest);
    }
    return asked;
  }
}
