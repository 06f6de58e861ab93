package io.tinyhop.link.create;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A link's request fields. Null is absent. */
public record LinkRequest(
    @Nullable String url,
    @JsonProperty("private") @Nullable Boolean isPrivate,
    @Nullable Instant expiresAt) {
  /** A plain request gives the same link each time. Any other makes a new one. */
  boolean isPlain() {
    return expiresAt == null;
  }
}
