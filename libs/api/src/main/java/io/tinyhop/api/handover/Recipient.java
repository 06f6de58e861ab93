package io.tinyhop.api.handover;

import org.jspecify.annotations.Nullable;

/** Who is to get some links: a team, by its id, or an account. */
public record Recipient(@Nullable String team, @Nullable String username) {}
