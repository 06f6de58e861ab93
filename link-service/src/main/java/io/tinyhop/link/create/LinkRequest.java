package io.tinyhop.link.create;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A link's request fields. Null is absent. */
public record LinkRequest(
    @Nullable String url,
    @JsonProperty("private") @Nullable Boolean isPrivate,
    @Nullable List<@Nullable String> viewers,
    @Nullable Instant expiresAt,
    @Nullable String alias,
    @Nullable String domain,
    @Nullable String title,
    @Nullable List<@Nullable String> tags,
    @Nullable String password,
    @Nullable Long maxClicks,
    @Nullable Integer redirectStatus,
    @Nullable Boolean forwardQuery) {

  /** Empty means that a code is to be generated. */
  Optional<String> chosenAlias() {
    return Optional.ofNullable(alias).filter(text -> !text.isEmpty());
  }

  /** A plain request gives the same link each time. Any other makes a new one. */
  boolean isPlain() {
    return chosenAlias().isEmpty()
        && expiresAt == null
        && password == null
        && maxClicks == null
        && redirectStatus == null
        && forwardQuery == null;
  }

  @Override
  public String toString() {
    return "LinkRequest"; // Its fields include a password.
  }
}
