package io.tinyhop.links;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * What an owner has chosen for a link, as far as a redirect needs it.
 *
 * @param asciiUrl the destination as a header carries it, where that differs from {@code url}
 * @param viewers the accounts that may follow a private link besides its owner, sorted
 */
public record LinkTerms(
    String url,
    @Nullable String asciiUrl,
    Instant expiresAt,
    boolean isPrivate,
    List<ObjectId> viewers,
    @Nullable String passwordHash,
    @Nullable Long maxClicks,
    int redirectStatus,
    boolean forwardQuery) {

  public static final int DEFAULT_STATUS = 302;

  /** A public link with every default. */
  public static LinkTerms of(String url, Instant expiresAt) {
    return new LinkTerms(url, null, expiresAt, false, List.of(), null, null, DEFAULT_STATUS, true);
  }

  public String location() {
    return requireNonNullElse(asciiUrl, url);
  }

  /** Whether a visit can be refused for who makes it, or for how many came before. */
  public boolean isProtected() {
    return isPrivate || passwordHash != null || maxClicks != null;
  }

  public boolean isPermanent() {
    return redirectStatus == 301 || redirectStatus == 308;
  }

  public LinkTerms expiringAt(Instant time) {
    return new LinkTerms(
        url,
        asciiUrl,
        time,
        isPrivate,
        viewers,
        passwordHash,
        maxClicks,
        redirectStatus,
        forwardQuery);
  }

  public boolean isUsedUpAfter(long visits) {
    return maxClicks != null && visits >= maxClicks;
  }

  public LinkTerms withPasswordHash(String hash) {
    return new LinkTerms(
        url,
        asciiUrl,
        expiresAt,
        isPrivate,
        viewers,
        hash,
        maxClicks,
        redirectStatus,
        forwardQuery);
  }
}
