package io.tinyhop.links;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an owner has chosen for a link.
 *
 * @param asciiUrl the destination as a header carries it, where that differs from {@code url}
 */
public record LinkTerms(
    String url, @Nullable String asciiUrl, boolean isPrivate, Instant expiresAt) {
  public String location() {
    return requireNonNullElse(asciiUrl, url);
  }

  public LinkTerms expiringAt(Instant time) {
    return new LinkTerms(url, asciiUrl, isPrivate, time);
  }
}
