package io.tinyhop.api.handover;

import org.jspecify.annotations.Nullable;

/** The body of a request to delete a team, or someone else's account. */
public record Farewell(@Nullable Recipient handOverTo) {
  public static final String FIELD = "handOverTo";
}
